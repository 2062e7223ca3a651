// What the buttons and the keys do.

const ZOOM_STEP = 1.5;
/** @type {Record<string, string>} the control that each key clicks */
const KEY_BUTTONS = {
  " ": "play", Home: "first", End: "last", d: "difference", n: "missed", e: "event", c: "link", Escape: "dismiss",
  f: "follow", t: "trail", m: "marks", "+": "in", "=": "in", "-": "out", 0: "fit",
};
/** @type {Record<string, number>} */
const KEY_STRIDES = {ArrowLeft: -1, ArrowRight: 1, PageUp: -100, PageDown: 100};
const SHIFT_STRIDE = 10;
/** @type {Record<string, number>} places in the menu */
const KEY_SPEEDS = {ArrowUp: -1, ArrowDown: 1};

const speedMenu = /** @type {HTMLSelectElement} */ (byId("speed"));

/** @param {Player} player */
function bindControls(player) {
  // The fastest comes first, so that ↑ means faster in the open menu too.
  for (const speed of [...ART.speeds].reverse()) {
    speedMenu.add(new Option(`${plural(speed, "step")}/s`, String(speed), false, speed === player.map.speed));
  }
  /** @type {Record<string, (direction: number) => unknown>} Each is given 1, or -1 with Shift. */
  const actions = {
    first: () => player.leap(0),
    back: () => player.jump(player.step - 1),
    play: () => player.playing ? player.pause() : player.play(),
    next: () => player.jump(player.step + 1),
    last: () => player.leap(player.steps),
    difference: () => player.showDifference(),
    missed: direction => player.showMissed(direction),
    event: direction => player.timeline.showNext(direction),
    link: () => player.address.copy(),
    dismiss: () => {
      player.spotlight.dismiss();
      player.aim();
    },
    follow: () => {
      player.spotlight.turnOff();
      player.aim();
    },
    trail: () => player.draw(),
    marks: () => player.draw(),
    in: () => player.zoomBy(ZOOM_STEP),
    out: () => player.zoomBy(1 / ZOOM_STEP),
    fit: () => player.zoomBy(0),
  };
  for (const [id, action] of Object.entries(actions)) byId(id)?.addEventListener("click", event => action(event.shiftKey ? -1 : 1));
  byId("slider").addEventListener("input", () => player.jump(inputById("slider").valueAsNumber));
  byId("curves").addEventListener("click", event => {
    const box = byId("curves").getBoundingClientRect();
    player.jump(Math.round((event.clientX - box.left) / box.width * player.steps));
  });
  bindKeys(player);
}

/** @param {Player} player */
function bindKeys(player) {
  // Space presses a control that was reached with Tab. After a click it plays.
  let tabbed = false;
  addEventListener("pointerdown", () => tabbed = false);
  addEventListener("keydown", event => {
    const {shiftKey} = event, target = /** @type {HTMLElement} */ (event.target);
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    tabbed ||= key === "Tab";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === " " && tabbed && target.matches("button, summary, [type=checkbox]")) return;
    if (key === " " && !tabbed) target.blur();
    if (key in KEY_BUTTONS) byId(KEY_BUTTONS[key])?.dispatchEvent(new MouseEvent("click", {shiftKey}));
    else if (key in KEY_STRIDES) player.jump(player.step + KEY_STRIDES[key] * (shiftKey ? SHIFT_STRIDE : 1));
    else if (key in KEY_SPEEDS) speedMenu.selectedIndex = clamp(speedMenu.selectedIndex + KEY_SPEEDS[key], 0, speedMenu.length - 1);
    else return;
    event.preventDefault();
  });
}
