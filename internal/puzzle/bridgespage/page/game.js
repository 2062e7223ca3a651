// The game being played. Every change to it, a change of puzzle included, can be undone.

import { offer } from "./dom.js";
import { drawGame, goToMarked, links, pair } from "./game_board.js";
import { ask, NoAnswer } from "./server.js";
import { enqueue, say } from "./status.js";
import { load, save } from "./storage.js";
import { Timeline } from "./timeline.js";

/** @typedef {import("./server.js").Bridge} Bridge */
/** @typedef {import("./server.js").View} View */

/** A link goes round these many counts: none, single and double. */
const COUNTS = 3;
/** How many puzzles are remembered to have no solution. */
const MAX_UNSOLVABLE = 16;

/** @type {Timeline<{puzzle: string, bridges: Bridge[]}>} */
const timeline = new Timeline("game");

/** @type {View} the latest */
export let view;

/** @type {(opened: View, present?: string) => boolean} whether it is the present puzzle, with no bridges of its own */
const keepsBridges = (opened, present) => opened.puzzle === present && opened.bridges.length === 0;

/** Draws the game and says its message. */
export function show() {
  drawGame(view, link => enqueue(() => cycle(link)));
  const isBad = view.hint?.kind === "mistake" || view.impasse;
  say([view.impasse?.reason, view.message].join(" ").trim(), view.solved ? "good" : isBad ? "bad" : "");
  offer("undo", timeline.peek(-1) !== undefined);
  offer("redo", timeline.peek(1) !== undefined);
}

/** @type {() => string[]} the puzzles that were last found to have no solution */
const unsolvable = () => load("unsolvable") ?? [];

/**
 * Asks for a view. A puzzle that is known to have no solution keeps the reason.
 * @param {{puzzle: string, bridges?: Bridge[]}} state
 * @returns {Promise<View>}
 */
async function look(state) {
  if (state.puzzle === view?.puzzle) return { ...await ask("view", state), impasse: view.impasse };
  return ask(unsolvable().includes(state.puzzle) ? "count" : "view", state);
}

/** @param {View} next to become the present */
function advance(next) {
  const last = timeline.peek();
  if (last && last.puzzle !== next.puzzle && last.bridges.length > 0) {
    next.message = `${next.message ?? ""} Undo brings back the last puzzle and its bridges.`.trim();
  }
  if (next.impasse) save("unsolvable", [...new Set([next.puzzle, ...unsolvable()])].slice(0, MAX_UNSOLVABLE));
  timeline.push({ puzzle: next.puzzle, bridges: next.bridges });
  view = next;
  show();
}

/**
 * Takes up the saved game, unless a server has since been started with another puzzle.
 * @returns {Promise<boolean>} whether it did
 */
export async function resume() {
  const first = await ask("start", {}), saved = timeline.peek();
  const isNew = first.given && first.given !== load("given") && !keepsBridges(first, saved?.puzzle);
  save("given", first.given ?? "");
  const resumed = saved && !isNew && await look(saved).catch(error => {
    if (error instanceof NoAnswer) throw error;
  });
  advance(resumed || first);
  return Boolean(resumed);
}

/** @param {Bridge} chosen */
async function cycle(chosen) {
  const link = links(view).find(candidate => pair(candidate) === pair(chosen));
  if (!link) return; // an earlier click has closed it
  const others = view.bridges.filter(bridge => pair(bridge) !== pair(link));
  const [row1, col1, row2, col2, count] = link;
  advance(await look({ puzzle: view.puzzle, bridges: [...others, [row1, col1, row2, col2, (count + 1) % COUNTS]] }));
}

/** @param {"hint" | "solve"} action */
export async function consult(action) {
  advance(await ask(action, { puzzle: view.puzzle, bridges: view.bridges }));
  goToMarked(view);
}

/** Removes every bridge. */
export async function clear() {
  advance(await look({ puzzle: view.puzzle }));
}

/** @param {number} example the index of its size */
export async function playExample(example) {
  advance(await ask("start", { example }));
}

/**
 * Plays a puzzle in any form. If it is the present one, the bridges stay.
 * @param {string} text
 */
export async function playText(text) {
  const keeps = keepsBridges(await ask("view", { puzzle: text }), view.puzzle);
  advance(await ask("count", { puzzle: text, bridges: keeps ? view.bridges : [] }));
}

/** @param {number} steps -1 to undo, 1 to redo */
export async function travel(steps) {
  const state = timeline.peek(steps);
  if (!state) return;
  view = await look(state);
  timeline.move(steps);
  show();
}
