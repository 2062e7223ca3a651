// The Timeline is the strip above the slider: each game's score as a curve, and
// under it a mark for each event.

const CURVE_POINTS = 600; // the most that a curve has
const MARK_SLOTS = 60; // Events in one such part of the strip share a mark.

/** @typedef {GameEvent & {pane: Pane}} PaneEvent */

class Timeline {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** @type {PaneEvent[]} */
    this.events = player.panes.flatMap(pane => pane.tape.events.map(event => ({...event, pane}))).sort((a, b) => a.step - b.step);
    /** The index of the event on show, or -1. */
    this.shown = -1;
    byId("event").hidden = this.events.length === 0;
    this.drawCurves();
    for (const pane of player.panes) this.addMarks(pane);
  }

  /**
   * @param {number} step
   * @returns {number} how far along the strip it is, in percent
   */
  along(step) {
    return 100 * step / Math.max(this.player.steps, 1);
  }

  drawCurves() {
    const tapes = this.player.panes.map(pane => pane.tape);
    const low = Math.min(...tapes.map(tape => tape.gauges.score.reduce((a, b) => Math.min(a, b))));
    const high = Math.max(...tapes.map(tape => tape.gauges.score.reduce((a, b) => Math.max(a, b))));
    byId("range").textContent = `Score, ${number(low)} to ${number(high)}`;
    byId("curves").querySelectorAll("polyline").forEach((line, i) => {
      const {steps, gauges: {score}} = tapes[i], count = clamp(steps, 1, CURVE_POINTS);
      const samples = Array.from({length: count + 1}, (_, n) => Math.round(steps * n / count));
      line.setAttribute("points", samples.map(step => `${this.along(step)},${100 * (high - score[step]) / (high - low || 1)}`).join(" "));
    });
  }

  /**
   * Adds a row of marks for a game. A shared mark stands for its weightiest event.
   * @param {Pane} pane
   */
  addMarks(pane) {
    /** @type {Map<number, PaneEvent[]>} */
    const slots = new Map();
    for (const event of this.events.filter(event => event.pane === pane)) {
      const slot = Math.floor(this.along(event.step) / 100 * MARK_SLOTS);
      slots.set(slot, [...slots.get(slot) ?? [], event]);
    }
    const marks = [...slots.values()].map(events => {
      const event = events.find(({kind}) => kind === "fatal") ?? events[0];
      const title = event.text + (events.length > 1 ? ` (and ${plural(events.length - 1, "more event")} near it)` : "");
      const mark = element("button", {className: event.kind, title, ariaLabel: title, tabIndex: -1});
      mark.style.left = `${this.along(event.step)}%`;
      mark.addEventListener("click", () => this.show(this.events.indexOf(event)));
      return mark;
    });
    if (this.events.length > 0) byId("events").append(element("div", {}, ...marks));
  }

  /** @param {number} step */
  seek(step) {
    this.shown = -1;
    byId("now").style.left = `${this.along(step)}%`;
  }

  /** @param {number} index */
  show(index) {
    const {pane, step, cell, text} = this.events[index];
    this.player.showPlace(pane, step, cell, text);
    this.shown = index;
  }

  /**
   * Goes to the next event, and from the last to the first.
   * @param {number} direction 1, or -1 to go backwards
   */
  showNext(direction) {
    const {events, shown} = this, {step} = this.player;
    if (events.length === 0) return;
    const earlier = events.filter(event => event.step < step).length;
    const next = shown >= 0 ? shown + direction : earlier + Math.min(direction, 0);
    this.show((next + events.length) % events.length);
  }
}
