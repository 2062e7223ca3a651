// Draws the grid, islands and lines that the game and the editor have in common.

// Lengths are in the units of the drawing, which is scaled to fit the window.
export const CELL = 48;
const RADIUS = 16, MARGIN = 16;
/** The distance of each half of a double bridge from the middle. */
export const LANE = 4.5;
const MIN_SCALE = 0.45, MAX_SCALE = 1.5;

export const board = /** @type {SVGSVGElement} */ (document.querySelector("svg#board"));

/**
 * @param {number} index of a row or a column
 * @returns {number}
 */
export const centre = index => MARGIN + (index + 0.5) * CELL;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {string | number} [text]
 * @returns {SVGElement}
 */
export function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = String(text);
  return parent.appendChild(element);
}

/**
 * @param {Element} parent
 * @param {string} kind its class
 * @param {number[]} ends row, column, row, column
 * @param {number} [lane] its distance from the middle of the row or column
 */
export function addLine(parent, kind, [row1, col1, row2, col2], lane = 0) {
  const [dx, dy] = row1 === row2 ? [0, lane] : [lane, 0];
  add(parent, "line", { class: kind, x1: centre(col1) + dx, y1: centre(row1) + dy, x2: centre(col2) + dx, y2: centre(row2) + dy });
}

/**
 * @param {Element} parent
 * @param {string} kind its class
 * @param {import("./server.js").Bridge} bridge to draw as a line for each of its count
 */
export function addBridge(parent, kind, bridge) {
  for (const lane of [[], [0], [-LANE, LANE]][bridge[4]] ?? []) addLine(parent, kind, bridge, lane);
}

/**
 * Marks why there is no solution, in place of any such marks. No element that could be under a click is replaced.
 * @param {import("./server.js").Impasse} [impasse]
 */
export function markImpasse(impasse) {
  const blamed = new Set(impasse?.islands.map(String));
  for (const island of board.querySelectorAll(".island")) island.classList.toggle("blamed", blamed.has(String(island.getAttribute("data-at"))));
  board.querySelector("#forced")?.remove();
  const layer = board.insertBefore(add(board, "g", { id: "forced" }), board.querySelector(".island"));
  for (const bridge of impasse?.forced ?? []) addBridge(add(layer, "g", { "data-forced": bridge }), "forced", bridge);
}

/**
 * @param {number} row
 * @param {number} col
 * @param {number} number
 * @param {Record<string, unknown>} [attributes]
 * @returns {SVGElement}
 */
export function addIsland(row, col, number, attributes = {}) {
  const island = add(board, "g", { class: "island", "data-at": [row, col], ...attributes });
  add(island, "circle", { cx: centre(col), cy: centre(row), r: RADIUS });
  add(island, "text", { x: centre(col), y: centre(row) }, number);
  return island;
}

/** Scales the board to its frame, in which it scrolls if it would be too small to read. */
export function fit() {
  const size = board.viewBox.baseVal, frame = /** @type {HTMLElement} */ (board.parentElement);
  if (!size?.width) return; // nothing is drawn yet
  const room = Math.min((frame.offsetWidth - 2 * MARGIN) / size.width, (frame.offsetHeight - 2 * MARGIN) / size.height);
  const scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, room));
  board.setAttribute("width", String(Math.floor(size.width * scale)));
  board.setAttribute("height", String(Math.floor(size.height * scale)));
}

/**
 * Starts the board afresh, with numbered rows and columns.
 * @param {number} rows
 * @param {number} cols
 */
export function drawGrid(rows, cols) {
  board.replaceChildren();
  board.setAttribute("viewBox", `0 0 ${MARGIN + cols * CELL} ${MARGIN + rows * CELL}`);
  fit();
  for (let row = 0; row < rows; row++) {
    addLine(board, "grid", [row, 0, row, cols - 1]);
    add(board, "text", { class: "axis", x: MARGIN / 2, y: centre(row) }, row);
  }
  for (let col = 0; col < cols; col++) {
    addLine(board, "grid", [0, col, rows - 1, col]);
    add(board, "text", { class: "axis", x: centre(col), y: MARGIN / 2 }, col);
  }
}
