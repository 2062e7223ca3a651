// The editor, in which a puzzle is both text and a grid to click. Text that
// cannot be read is never replaced by a click, and every change can be undone.

import { add, addIsland, board, CELL, centre, drawGrid, markImpasse } from "./board.js";
import { field, offer } from "./dom.js";
import { compare } from "./edits.js";
import { ask, NoAnswer } from "./server.js";
import { alongside, enqueue, say } from "./status.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} cells rows of digits and dots
 * @property {string[]} [aside] the cells as they were before a smaller size cut some off
 * @property {import("./edits.js").Run} [run] the run of keystrokes that led to it
 * @property {string} [note] a warning about the text, or why it cannot be read
 * @property {"refused" | "unanswered"} [unread] why the cells are from before the text
 * @property {boolean} [mending] it comes from a puzzle with no solution, so each change is judged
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

/** The number of edits in the text box that have yet to become drafts. */
let editsWaiting = 0;
/** @type {import("./server.js").View | undefined} the latest count of the solutions of a draft being mended */
let verdict;
let judging = new AbortController();

const draft = () => /** @type {Draft} */ (timeline.peek());

/** @type {(cells: string[], rows: number, cols: number) => string[]} cut, or filled with water */
const sized = (cells, rows, cols) => Array.from({ length: rows }, (_, row) => (cells[row] ?? "").padEnd(cols, WATER).slice(0, cols));

/** @type {(cells: string[]) => number} */
const countIslands = cells => cells.join("").replaceAll(WATER, "").length;

/** @type {(old: Draft) => string[]} the cells, and beyond their edges those set aside */
const uncut = ({ cells, rows, cols, aside = [] }) => {
  const visible = sized(cells, rows, cols);
  return Array.from({ length: Math.max(rows, aside.length) }, (_, row) => (visible[row] ?? "") + (aside[row] ?? "").slice(row < rows ? cols : 0));
};

/** @type {(cells: string[], rows: number, cols: number) => Draft} */
function drawn(cells, rows, cols) {
  const visible = sized(cells, rows, cols);
  return { text: visible.join("\n"), rows, cols, cells: visible };
}

/** Draws the draft and fills in the fields. Text that the server did not answer about is read again. */
export async function show() {
  showText();
  SIDES.forEach(showSide);
  draw();
  await readAgain();
}

/** Fills in the text box, with the caret at the change, unless it holds something newer. */
function showText() {
  const box = field("text"), { text } = draft();
  if (editsWaiting > 0 || box.value === text) return;
  const { end } = compare(box.value, text);
  box.value = text;
  box.setSelectionRange(end, end);
}

/** @param {Side} side whose field is to show the draft's, whatever was typed there */
export function showSide(side) {
  field(side).value = String(draft()[side]);
}

function draw() {
  const { rows, cols, cells } = draft(), visible = sized(cells, rows, cols);
  drawGrid(rows, cols);
  board.classList.remove("solved");
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) drawCell(row, col, visible[row][col]);
  }
  judge();
  comment();
  offer("undo-edit", timeline.peek(-1) !== undefined);
  offer("redo-edit", timeline.peek(1) !== undefined);
}

/** Says what there is to say of the draft, and marks why it has no solution. */
function comment() {
  const { rows, cols, cells, note, unread } = draft();
  const cut = countIslands(uncut(draft())) - countIslands(sized(cells, rows, cols));
  const aboutCut = cut > 0 && `${cut} ${cut === 1 ? "island is" : "islands are"} outside the grid, and will be back with more Rows or Columns.`;
  say([note, verdict?.impasse?.reason, verdict?.message, aboutCut].filter(Boolean).join(" "), unread || verdict?.impasse ? "bad" : "");
  markImpasse(verdict?.impasse);
}

/** Counts the solutions of a draft that is being mended. That may be slow, so editing goes on meanwhile. */
function judge() {
  stopJudging();
  const { rows, cols, cells, unread, mending } = draft(), { signal } = judging;
  if (!mending || unread) {
    verdict = undefined;
    return;
  }
  alongside(ask("count", { puzzle: drawn(cells, rows, cols).text }, signal).catch(() => undefined).then(view => {
    if (signal.aborted) return;
    verdict = view;
    comment();
  }));
}

/** Gives up the count that is under way. */
export function stopJudging() {
  judging.abort();
  judging = new AbortController();
}

/**
 * @param {number} row
 * @param {number} col
 * @param {string} mark
 */
function drawCell(row, col, mark) {
  if (mark !== WATER) addIsland(row, col, Number(mark));
  const cell = add(board, "rect", {
    class: "cell", "data-cell": [row, col], x: centre(col) - CELL / 2, y: centre(row) - CELL / 2, width: CELL, height: CELL,
  });
  cell.onclick = cell.oncontextmenu = event => {
    event.preventDefault();
    enqueue(() => raise(row, col, event.type === "click" ? 1 : -1));
  };
}

/** @param {import("./server.js").View} view whose puzzle becomes the draft */
export function begin({ puzzle, rows, cols, impasse }) {
  timeline.push({ ...drawn(puzzle.trim().split("\n"), rows, cols), mending: impasse !== undefined });
  verdict = undefined;
  return show();
}

/** @returns {boolean} whether there is a draft to show */
export const hasDraft = () => timeline.peek() !== undefined;

/** Takes an edit of the text box. The text is noted now, since the next edit may come before its turn. */
export function onEdit() {
  const text = field("text").value;
  editsWaiting++;
  enqueue(() => takeText(text).finally(() => {
    editsWaiting--;
    showText();
  }));
}

/**
 * Makes a text the draft. A run of typing, or of erasing, is one step to undo.
 * @param {string} text
 */
async function takeText(text) {
  const old = draft();
  if (text === old.text) return;
  const { run, isKeystroke, isWholesale } = compare(old.text, text);
  const goesOn = isKeystroke && run === old.run && timeline.peek(1) === undefined;
  await readInto({ ...old, text, run, aside: isWholesale ? [] : old.aside }, next => timeline.push(next, goesOn));
}

/** Reads the draft's text if the server did not answer about it. */
async function readAgain() {
  if (draft().unread === "unanswered") await readInto(draft(), next => timeline.amend(next));
}

/**
 * Reads a draft's text and draws the result. The text is kept even if the server does not answer.
 * @param {Draft} edited whose cells are from before its text
 * @param {(next: Draft) => void} keep
 */
async function readInto(edited, keep) {
  const next = { ...edited, note: undefined, unread: undefined };
  try {
    keep({ ...next, ...await read(edited.text) });
  } catch (error) {
    if (error instanceof NoAnswer) {
      keep({ ...next, unread: "unanswered" });
      throw error;
    }
    keep({ ...next, unread: "refused", note: /** @type {Error} */ (error).message });
  } finally {
    SIDES.forEach(showSide);
    draw();
  }
}

/**
 * @param {string} text
 * @returns {Promise<Partial<Draft>>}
 */
async function read(text) {
  if (/^[.\s]*$/.test(text)) return { cells: [] }; // not yet a puzzle, but nothing to lose
  const view = await ask("view", { puzzle: text });
  return { rows: view.rows, cols: view.cols, cells: view.puzzle.trim().split("\n"), note: view.message };
}

/**
 * Changes the grid and writes it as the text, unless that would destroy text that could not be read.
 * @param {(old: Draft) => Draft} change
 */
async function rewrite(change) {
  await readAgain();
  const old = draft();
  if (old.unread) {
    SIDES.forEach(showSide);
    throw new Error(`Mend the text first, or press Undo. ${old.note}`);
  }
  timeline.push({ aside: old.aside, ...change(old), mending: old.mending });
  showText();
  draw();
}

/**
 * @param {number} row
 * @param {number} col
 * @param {number} by 1 or -1
 */
function raise(row, col, by) {
  return rewrite(({ cells, rows, cols }) => {
    const raised = sized(cells, Math.max(rows, row + 1), Math.max(cols, col + 1)), marks = raised[row];
    raised[row] = marks.slice(0, col) + MARKS.at((MARKS.indexOf(marks[col]) + by) % MARKS.length) + marks.slice(col + 1);
    return drawn(raised, rows, cols);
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
  await rewrite(old => {
    const aside = uncut(old), size = { rows: old.rows, cols: old.cols, [side]: length };
    return { ...drawn(aside, size.rows, size.cols), aside };
  });
}

/** Removes every island, and whatever text there is. */
export function empty() {
  timeline.push(drawn([], draft().rows, draft().cols));
  return show();
}

/** @param {number} steps -1 to undo, 1 to redo */
export async function travel(steps) {
  if (!timeline.peek(steps)) return;
  timeline.move(steps);
  await show();
}
