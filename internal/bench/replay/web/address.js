// The Address keeps "#step=N" in the address bar level with the player.

// Browsers refuse a page that changes its address many times a second.
const ADDRESS_DELAY = 400; // milliseconds

/**
 * Returns the step that an address names: undefined if it names none,
 * and NaN if that is not a number. Digits may be grouped, as the page shows them.
 * @param {string} address
 * @returns {number | undefined}
 */
function stepIn(address) {
  const text = new URLSearchParams(new URL(address).hash.slice(1).toLowerCase()).get("step");
  if (text === null) return undefined;
  const digits = text.trim().replace(/[,._'\s](?=\d{3}(\D|$))/g, "");
  return /^\d+$/.test(digits) ? Number(digits) : NaN;
}

class Address {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** Pending while the address is behind. */
    this.timer = 0;
    addEventListener("hashchange", event => this.open(event.newURL));
    // The address is right as soon as the reader lets go of a control.
    for (const type of ["keyup", "click"]) addEventListener(type, () => this.timer && this.write());
  }

  /**
   * Pauses at the step that an address names.
   * @param {string} address
   */
  open(address) {
    const {player} = this, step = stepIn(address) ?? player.map.step;
    player.leap(Number.isNaN(step) ? player.map.step : step);
    if (Number.isNaN(step)) say("The address names no step. Write it as #step=120.");
    if (step > player.steps) say(`There is no step ${number(step)}, so this is the last.`);
  }

  writeSoon() {
    this.timer ||= setTimeout(() => this.write(), ADDRESS_DELAY);
  }

  write() {
    clearTimeout(this.timer);
    this.timer = 0;
    history.replaceState(null, "", `#step=${this.player.step}`);
  }

  async copy() {
    this.write();
    const {step} = this.player, link = location.href;
    try {
      await navigator.clipboard.writeText(link);
      say(`Copied the link to step ${number(step)}.`);
    } catch {
      // A page that is served without HTTPS has no clipboard.
      say(link);
      getSelection()?.selectAllChildren(byId("message"));
    }
  }
}
