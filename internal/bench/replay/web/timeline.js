// The Timeline is the strip above the slider: each game's score as a curve, and
// under it a mark for each event.

const CURVE_POINTS = 600; // the most that a curve has
const MARK_WIDTH = 18; // CSS pixels, as in page.css; events closer than this share a mark
const MARK_LINES = 4; // the most events that a mark's title spells out
/** The kinds of event, from the one that most deserves a mark. */
const EVENT_ORDER = ["death", "fatal", "lost", "stop", "idle"];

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
    this.drawMarks();
    addEventListener("resize", () => this.drawMarks());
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

  /** Draws a row of marks for each game. */
  drawMarks() {
    if (this.events.length === 0) return;
    const rows = this.player.panes.map(pane => element("div", {}, ...this.crowds(pane).map(events => this.markFor(events))));
    byId("events").replaceChildren(...rows);
  }

  /**
   * Gathers a game's events round the weightiest, so that no two marks touch.
   * @param {Pane} pane
   * @returns {PaneEvent[][]} in order of time, each with its weightiest event first
   */
  crowds(pane) {
    const reach = MARK_WIDTH / byId("events").clientWidth * this.player.steps;
    /** @type {PaneEvent[][]} */
    const crowds = [];
    const events = this.events.filter(event => event.pane === pane).sort((a, b) => EVENT_ORDER.indexOf(a.kind) - EVENT_ORDER.indexOf(b.kind));
    for (const event of events) {
      const near = crowds.find(([head]) => Math.abs(head.step - event.step) <= reach);
      if (near) near.push(event);
      else crowds.push([event]);
    }
    return crowds.sort(([a], [b]) => a.step - b.step);
  }

  /**
   * Returns a mark that shows the first of some events, and at each further click the next.
   * @param {PaneEvent[]} events
   * @returns {HTMLButtonElement}
   */
  markFor(events) {
    const lines = events.slice(0, MARK_LINES).map(event => event.text);
    if (events.length > MARK_LINES) lines.push(`And ${plural(events.length - MARK_LINES, "more event")}.`);
    const title = lines.join("\n"), mark = element("button", {className: events[0].kind, title, ariaLabel: title, tabIndex: -1});
    mark.style.left = `${this.along(events[0].step)}%`;
    mark.addEventListener("click", () => {
      const next = events[(events.indexOf(this.events[this.shown]) + 1) % events.length];
      this.show(this.events.indexOf(next));
    });
    return mark;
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
