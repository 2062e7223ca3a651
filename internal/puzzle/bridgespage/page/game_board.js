// Draws a game, and turns the pointer and the arrow keys into choices of a link.
// A link is a place for bridges between two islands, written as a Bridge whose count may be 0.

import { add, addBridge, addIsland, addLine, board, drawGrid, LANE, markImpasse } from "./board.js";

/** @typedef {import("./server.js").Bridge} Bridge */
/** @typedef {import("./server.js").Island} Island */
/** @typedef {import("./server.js").View} View */
/** @typedef {(link: Bridge) => void} Choose */

/** @type {Record<string, [number, number]>} the step in rows and columns */
const ARROWS = { ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, 0] };

/** The place, as "row,col", of the island whose possible bridges show. */
let active = "";

/** @type {(link: Bridge) => string} */
export const pair = link => link.slice(0, 4).join();

/** @type {(link: (number | string)[]) => string[]} */
const ends = link => [link.slice(0, 2).join(), link.slice(2, 4).join()];

/**
 * @param {View} view
 * @returns {Bridge[]} what can be chosen: the bridges drawn, and those that could be
 */
export function links(view) {
  /** @type {Map<string, Bridge>} */
  const byPair = new Map(view.moves.map(move => [pair(move), [move[0], move[1], move[2], move[3], 0]]));
  for (const bridge of view.bridges) byPair.set(pair(bridge), bridge);
  return [...byPair.values()];
}

/**
 * @param {View} view
 * @param {Choose} choose
 */
export function drawGame(view, choose) {
  const focused = document.activeElement?.getAttribute("data-at");
  drawGrid(view.rows, view.cols);
  board.classList.toggle("solved", view.solved);
  const layer = add(board, "g", {}), moves = new Set(view.moves.map(pair));
  for (const link of links(view)) drawLink(layer, view, link, moves.has(pair(link))).onclick = () => choose(link);
  for (const island of view.islands) drawIsland(island).onkeydown = event => steer(event, view, island, choose);
  markImpasse(view.impasse);
  for (const island of board.querySelectorAll(".blamed")) island.ariaLabel += ", cannot be satisfied";
  if (focused) (islandAt(focused) ?? board.querySelector(".island"))?.focus({ preventScroll: true });
  activate(active);
}

/**
 * @param {Element} layer
 * @param {View} view
 * @param {Bridge} link
 * @param {boolean} canGrow
 * @returns {SVGElement}
 */
function drawLink(layer, view, link, canGrow) {
  const count = link[4];
  const element = add(layer, "g", { class: "link", "data-pair": pair(link), "data-count": count });
  if (view.hint?.bridge && pair(view.hint.bridge) === pair(link)) {
    element.classList.add(view.hint.kind === "mistake" ? "wrong" : "hinted");
  }
  addLine(element, "target", link);
  addBridge(element, "bridge", link);
  if (canGrow) addLine(element, "possible", link, count * 1.5 * LANE);
  return element;
}

/**
 * @param {Island} island
 * @returns {SVGElement}
 */
function drawIsland({ row, col, number, has }) {
  const label = `${number} at row ${row}, column ${col}, with ${has} ${has === 1 ? "bridge" : "bridges"}`;
  const element = addIsland(row, col, number, { tabindex: 0, role: "img", "aria-label": label });
  element.classList.toggle("full", has === number);
  element.classList.toggle("over", has > number);
  element.onpointerenter = element.onfocus = () => activate([row, col].join());
  return element;
}

/** @type {(at: string) => SVGElement | null} */
export const islandAt = at => board.querySelector(`[data-at="${at}"]`);

/**
 * Shows an island's links, and puts them on top to take the clicks where two cross.
 * @param {string} at its place, or "" for none
 */
export function activate(at) {
  active = at;
  for (const link of board.querySelectorAll(".link")) {
    const own = ends(String(link.getAttribute("data-pair")).split(",")).includes(at);
    link.classList.toggle("shown", own);
    if (own) link.parentNode?.append(link);
  }
}

/**
 * Brings the hint's island, or the first that is blamed, into sight and gives it the focus.
 * @param {View} view
 */
export function goToMarked(view) {
  const at = view.hint?.bridge && ends(view.hint.bridge)[0];
  goTo(at ? islandAt(at) : board.querySelector(".blamed"));
}

/** @param {SVGElement | null} island to bring into sight and give the focus */
export function goTo(island) {
  island?.focus({ preventScroll: true });
  island?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * An arrow chooses the link in its direction, and with Shift goes to the next island there.
 * @param {KeyboardEvent} event
 * @param {View} view
 * @param {Island} from
 * @param {Choose} choose
 */
function steer(event, view, from, choose) {
  const way = ARROWS[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey) return; // those are the browser's
  event.preventDefault();
  const ahead = view.islands.filter(to => Math.sign(to.row - from.row) === way[0] && Math.sign(to.col - from.col) === way[1]);
  const next = ahead.at(way.includes(-1) ? -1 : 0); // islands come in reading order
  if (!next) return;
  const places = [from, next].map(island => [island.row, island.col].join());
  if (event.shiftKey) return goTo(islandAt(places[1]));
  const link = links(view).find(candidate => ends(candidate).every(end => places.includes(end)));
  if (link) choose(link);
}
