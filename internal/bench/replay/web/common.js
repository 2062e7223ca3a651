// What the other scripts share.

/**
 * The game's map and tapes, as pageData in encode.go describes them.
 * @typedef {object} PageData
 * @property {number} width
 * @property {number} height
 * @property {number} lambdas
 * @property {boolean} wet
 * @property {number} growth
 * @property {Record<string, number>} targets
 * @property {number} step
 * @property {number} speed
 * @property {number} difference
 * @property {string} board
 * @property {TapeData[]} tapes
 */

/** @typedef {{x: number, y: number}} Point CSS pixels from the top left of a canvas. */

/** @type {(id: string) => HTMLElement} */
const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
const inputById = id => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(n: number) => string} */
const number = n => n.toLocaleString("en-US");

/** @type {(n: number, noun: string) => string} */
const plural = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Shows a message above the controls, until the next one. An empty one hides it.
 * @param {string} message
 */
function say(message) {
  byId("message").textContent = message;
}

/** A Grid converts between a mine's cells, numbered in reading order, and places. */
class Grid {
  /** @param {{width: number, height: number}} size */
  constructor({width, height}) {
    this.width = width;
    this.height = height;
  }

  /**
   * @param {number} cell
   * @returns {number[]} its middle, in cells from the top left
   */
  centreOf(cell) {
    return [cell % this.width + .5, Math.floor(cell / this.width) + .5];
  }

  /**
   * @param {number[]} square a column and a row
   * @returns {number | undefined} undefined outside the mine
   */
  cellAt([x, y]) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? y * this.width + x : undefined;
  }

  /**
   * @param {number} cell
   * @returns {string} the cell as every command writes it, with 1,1 at the bottom left
   */
  placeOf(cell) {
    return `${cell % this.width + 1},${this.height - Math.floor(cell / this.width)}`;
  }
}
