// The legend lists what this replay can show, and nothing else.

const ICON = 40; // pixels
const EVENT_NAMES = {death: "death", fatal: "win lost", lost: "lambda lost", idle: "no gain", stop: "best stop"};
const OBVIOUS = ["empty", "wall", "earth"];

/**
 * @param {Art} art
 * @param {PageData} map
 * @param {Uint8Array} board
 * @param {Tape[]} tapes
 */
function showLegend(art, map, board, tapes) {
  /** @type {Map<string, (pen: CanvasRenderingContext2D) => void>} */
  const icons = new Map();
  for (const tile of tilesShown(board, tapes)) {
    const name = nameOf(tile);
    if (!OBVIOUS.includes(name) && !icons.has(name)) icons.set(name, pen => pen.drawImage(art.tile(tile, ICON), 0, 0));
  }
  if (tapes.some(tape => tape.missed.length > 0)) {
    icons.set(nameOf(MISSED), pen => {
      const diamond = art.diamond(ICON / 4);
      pen.drawImage(art.tile(MISSED, ICON), 0, 0);
      pen.drawImage(diamond, (ICON - diamond.width) / 2, (ICON - diamond.width) / 2);
    });
  }
  if (tapes.some(tape => tape.killer.length > 0)) icons.set("the rock that kills", paintKiller);
  if (map.wet) icons.set("water", paintWater);
  icons.set("trail", pen => paintLine(pen, []));
  if (icons.has("trampoline")) icons.set("jump", pen => paintLine(pen, [ICON / 8, ICON / 5]));
  for (const [name, paint] of icons) {
    const icon = newCanvas(ICON, ICON);
    paint(penOf(icon));
    byId("legend").append(element("li", {}, icon, name));
  }
  for (const [kind, name] of Object.entries(EVENT_NAMES)) {
    if (tapes.some(tape => tape.events.some(event => event.kind === kind))) {
      byId("legend").append(element("li", {}, element("i", {className: kind}), name));
    }
  }
}

/**
 * Returns the tiles of the first board, and those that they can turn into.
 * @param {Uint8Array} board
 * @param {Tape[]} tapes
 * @returns {number[]}
 */
function tilesShown(board, tapes) {
  const shown = new Set(board);
  for (const [before, after] of ["LO", "@\\"]) {
    if (shown.has(tileOf(before))) shown.add(tileOf(after));
  }
  for (const tape of tapes) shown.add(tape.lastRobot);
  return [...shown].sort((a, b) => a - b);
}

/** @param {CanvasRenderingContext2D} pen */
function paintKiller(pen) {
  Object.assign(pen, {strokeStyle: KILLER_COLOUR, lineWidth: ICON / 10});
  pen.arc(ICON / 2, ICON / 2, .4 * ICON, 0, 2 * Math.PI);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen */
function paintWater(pen) {
  pen.fillStyle = ART.water;
  pen.fillRect(0, ICON / 4, ICON, ICON / 10);
  pen.globalAlpha = .3;
  pen.fillRect(0, ICON / 4, ICON, ICON);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} dashes
 */
function paintLine(pen, dashes) {
  Object.assign(pen, {strokeStyle: ART.trail, lineWidth: ICON / 10, lineCap: "round"});
  pen.setLineDash(dashes);
  pen.stroke(new Path2D(`M4 ${ICON / 2}H${ICON}`));
}
