// A Pane is one game on the page: its mine, its gauges, and the label that says
// what is under the pointer.

const MOVES_SHOWN = 90; // on either side of the current one
const WIN_POINTS = 75; // for each lambda, which bounds the score's width

class Pane {
  /**
   * @param {Element} section
   * @param {Art} art
   * @param {PageData} map
   * @param {Tape} tape
   */
  constructor(section, art, map, tape) {
    this.section = section;
    this.map = map;
    this.tape = tape;
    this.grid = new Grid(map);
    this.view = new View(/** @type {HTMLCanvasElement} */ (this.part("canvas")), this.grid);
    this.mine = new Mine(this.view, art, tape);
    /** @type {Point | null} while it is on the canvas */
    this.pointer = null;
    this.part("div:has(> .air)").hidden = !map.wet;
    this.part("div:has(> .growth)").hidden = !map.growth;
    this.reserveGauges();
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  part(selector) {
    return /** @type {HTMLElement} */ (this.section.querySelector(selector));
  }

  /** Gives each gauge room for its longest reading, so that none moves during play. */
  reserveGauges() {
    const {lambdas, width, height} = this.map;
    /** @type {(n: number) => number} */
    const digits = n => number(n).length;
    const widest = {
      step: 2 * digits(this.tape.steps) + 1, score: digits(WIN_POINTS * lambdas),
      lambdas: 2 * digits(lambdas) + 1, robot: `${width},${height}`.length, growth: plural(this.map.growth, "step").length,
    };
    for (const [name, length] of Object.entries(widest)) this.part(`.${name}`).style.setProperty("--widest", `${length}ch`);
  }

  /** @param {number} wanted a step, which may be past the end */
  seek(wanted) {
    this.tape.seek(wanted);
    const {tape, map} = this, {step, moves, gauges} = tape;
    const texts = {
      ".step": `${number(step)} / ${number(tape.steps)}`,
      ".score": number(gauges.score[step]),
      ".lambdas": `${number(gauges.collected[step])} / ${number(map.lambdas)}`,
      ".razors": number(gauges.razors[step]),
      ".air": number(gauges.air[step]),
      ".growth": map.growth ? plural(map.growth - step % map.growth, "step") : "",
      ".robot": this.grid.placeOf(tape.robotCell),
      ".past span": moves.substring(step - 1 - MOVES_SHOWN, step - 1),
      ".moves b": moves[step - 1] ?? "·",
      ".future": moves.substring(step, step + MOVES_SHOWN),
    };
    for (const [selector, text] of Object.entries(texts)) this.part(selector).textContent = text;
  }

  /**
   * @param {number} zoom
   * @param {Overlays} overlays
   */
  draw(zoom, overlays) {
    // The badge could cover the framed cell.
    this.part(".over").hidden = !this.tape.over || overlays.framed !== undefined;
    this.mine.draw(zoom, overlays);
    this.pointAt(this.pointer);
  }

  /** @param {Point | null} pointer */
  pointAt(pointer) {
    this.pointer = pointer;
    const cell = pointer ? this.grid.cellAt(this.mine.squareAt(pointer)) : undefined;
    const label = this.part(".pointed");
    label.hidden = cell === undefined;
    if (cell !== undefined) label.textContent = `${this.grid.placeOf(cell)} ${this.describe(cell)}`;
  }

  /**
   * @param {number} cell
   * @returns {string}
   */
  describe(cell) {
    const missed = this.tape.missed.filter(lambda => lambda.cell === cell && lambda.since <= this.tape.step);
    const fates = missed.map(({destroyed, since}) => destroyed ? `a lambda was destroyed here at step ${number(since)}` : "never collected");
    if (cell === this.tape.killerCells.at(-1)) fates.push("the one that crushes the robot");
    return [this.nameAt(cell), ...new Set(fates)].join(", ");
  }

  /**
   * @param {number} cell
   * @returns {string}
   */
  nameAt(cell) {
    const tile = this.mine.tileAt(cell), name = nameOf(tile), symbol = ART.symbols[tile], {targets} = this.map;
    if (name === "trampoline") {
      const target = targets[symbol];
      return `trampoline ${symbol} to target ${ART.symbols[this.tape.board[target]]} at ${this.grid.placeOf(target)}`;
    }
    const sources = Object.keys(targets).filter(trampoline => targets[trampoline] === cell);
    return name === "target" ? `target ${symbol} of ${sources.join(", ") || "no trampoline"}` : name;
  }
}
