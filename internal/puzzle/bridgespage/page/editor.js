// The editor, in which a puzzle is both text and a grid to click. Text that
// cannot be read is never replaced by a click, and every change can be undone.

import { add, addIsland, board, CELL, centre, drawGrid } from "./board.js";
import { field, offer } from "./dom.js";
import { ask } from "./server.js";
import { enqueue, say } from "./status.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} cells rows of digits and dots, with any that a smaller size has cut off
 * @property {boolean} [typed] the text is as the player left it
 * @property {string} [note] a warning about the text, or why it cannot be read or solved
 * @property {string[]} [blamed] the places, as "row,col", of islands that leave it with no solution
 * @property {boolean} [unread] the text cannot be read, and the cells are from before
 */

/** @typedef {"rows" | "cols"} Side */

/** @type {Side[]} */
export const SIDES = ["rows", "cols"];
const MAX_SIDE = 100;
const WATER = ".";
/** What a cell goes through as it is clicked. */
const MARKS = `${WATER}12345678`;

/** @type {Timeline<Draft>} */
const timeline = new Timeline("draft");

const draft = () => /** @type {Draft} */ (timeline.peek());

/** @type {(cells: string[], rows: number, cols: number) => string[]} cut, or filled with water */
const sized = (cells, rows, cols) => Array.from({ length: rows }, (_, row) => (cells[row] ?? "").padEnd(cols, WATER).slice(0, cols));

/** @type {(cells: string[]) => number} */
const countIslands = cells => cells.join("").replaceAll(WATER, "").length;

/** @type {(cells: string[], rows: number, cols: number) => Draft} */
const drawn = (cells, rows, cols) => ({ text: sized(cells, rows, cols).join("\n"), rows, cols, cells });

/** Draws the draft and fills in the fields. */
export function show() {
  field("text").value = draft().text;
  SIDES.forEach(showSide);
  draw();
}

/** @param {Side} side whose field is to show the draft's, whatever was typed there */
export function showSide(side) {
  field(side).value = String(draft()[side]);
}

function draw() {
  const { rows, cols, cells, note, blamed, unread } = draft(), visible = sized(cells, rows, cols);
  drawGrid(rows, cols);
  board.classList.remove("solved");
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) drawCell(row, col, visible[row][col]);
  }
  const cut = countIslands(cells) - countIslands(visible);
  const aboutCut = cut > 0 ? `${cut} ${cut === 1 ? "island is" : "islands are"} outside the grid, and will be back if it grows.` : "";
  say(note ?? aboutCut, unread || blamed ? "bad" : "");
  offer("undo-edit", timeline.peek(-1) !== undefined);
  offer("redo-edit", timeline.peek(1) !== undefined);
}

/**
 * @param {number} row
 * @param {number} col
 * @param {string} mark
 */
function drawCell(row, col, mark) {
  if (mark !== WATER) addIsland(row, col, Number(mark)).classList.toggle("blamed", draft().blamed?.includes([row, col].join()) ?? false);
  const cell = add(board, "rect", {
    class: "cell", "data-cell": [row, col], x: centre(col) - CELL / 2, y: centre(row) - CELL / 2, width: CELL, height: CELL,
  });
  cell.onclick = cell.oncontextmenu = event => {
    event.preventDefault();
    enqueue(() => raise(row, col, event.type === "click" ? 1 : -1));
  };
}

/** @param {import("./server.js").View} view whose puzzle becomes the draft */
export function begin({ puzzle, rows, cols, islands, message }) {
  const blamed = islands.filter(island => island.blamed).map(({ row, col }) => [row, col].join());
  timeline.push({ ...drawn(puzzle.trim().split("\n"), rows, cols), ...(blamed.length > 0 && { blamed, note: message }) });
  show();
}

/** @returns {boolean} whether there is a draft to show */
export const hasDraft = () => timeline.peek() !== undefined;

/** Makes the typed text the draft. A run of typing is one step to undo. */
export async function readText() {
  const text = field("text").value, old = draft();
  if (text === old.text) return;
  timeline.push({ ...await read(text, old), text, typed: true }, old.typed && timeline.peek(1) === undefined);
  SIDES.forEach(showSide);
  draw();
}

/**
 * @param {string} text
 * @param {Draft} old
 * @returns {Promise<Omit<Draft, "text">>}
 */
async function read(text, { rows, cols, cells }) {
  if (/^[.\s]*$/.test(text)) return { rows, cols, cells: [] }; // not yet a puzzle, but nothing to lose
  try {
    const view = await ask("view", { puzzle: text });
    return { rows: view.rows, cols: view.cols, cells: view.puzzle.trim().split("\n"), note: view.message };
  } catch (error) {
    return { rows, cols, cells, note: /** @type {Error} */ (error).message, unread: true };
  }
}

/**
 * Changes the grid and writes it as the text, unless that would destroy text that could not be read.
 * @param {(old: Draft) => Draft} change
 */
async function rewrite(change) {
  await readText();
  if (draft().unread) {
    SIDES.forEach(showSide);
    throw new Error(`Mend the text first, or press Undo. ${draft().note}`);
  }
  timeline.push(change(draft()));
  field("text").value = draft().text;
  draw();
}

/**
 * @param {number} row
 * @param {number} col
 * @param {number} by 1 or -1
 */
function raise(row, col, by) {
  return rewrite(old => {
    const cells = [...old.cells];
    while (cells.length <= row) cells.push("");
    const marks = cells[row].padEnd(col + 1, WATER);
    cells[row] = marks.slice(0, col) + MARKS.at((MARKS.indexOf(marks[col]) + by) % MARKS.length) + marks.slice(col + 1);
    return drawn(cells, old.rows, old.cols);
  });
}

/**
 * Takes a side as it is typed. To wait until the field is left would redraw the
 * board under the click that leaves it.
 * @param {Side} side
 */
export async function resize(side) {
  if (field(side).value === "") return;
  const length = Number(field(side).value);
  if (!Number.isInteger(length) || length < 1 || length > MAX_SIDE) throw new Error(`A side is a whole number from 1 to ${MAX_SIDE}.`);
  await rewrite(old => side === "rows" ? drawn(old.cells, length, old.cols) : drawn(old.cells, old.rows, length));
}

/** Removes every island, and whatever text there is. */
export function empty() {
  timeline.push(drawn([], draft().rows, draft().cols));
  show();
}

/** @param {number} steps -1 to undo, 1 to redo */
export function travel(steps) {
  if (!timeline.peek(steps)) return;
  timeline.move(steps);
  show();
}
