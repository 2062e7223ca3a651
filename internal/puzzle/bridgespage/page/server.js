// Asks the server, which alone knows the rules.

/** @typedef {[number, number, number, number, number]} Bridge row, column, row, column, count */

/**
 * @typedef {object} Island
 * @property {number} row
 * @property {number} col
 * @property {number} number
 * @property {number} has the bridges drawn to it
 */

/**
 * @typedef {object} Impasse Why a puzzle has no solution, whatever is drawn.
 * @property {string} reason
 * @property {[number, number][]} islands the row and column of each that is to blame
 * @property {Bridge[]} [forced] those of which the reason speaks
 */

/**
 * @typedef {object} View All that is needed to draw a game.
 * @property {string} puzzle a text grid with dots for water
 * @property {number} rows
 * @property {number} cols
 * @property {Island[]} islands
 * @property {Bridge[]} bridges those drawn
 * @property {Bridge[]} moves those that could be drawn next
 * @property {boolean} solved
 * @property {string} [given] set for the puzzle named on the command line, and different for each server
 * @property {string} [message]
 * @property {{kind: string, bridge?: Bridge}} [hint]
 * @property {Impasse} [impasse]
 */

/** Milliseconds between two tries of a server that does not answer. */
const RETRY = 1000;

/** The failure to reach the server, which says nothing of the request. */
export class NoAnswer extends Error {
  message = "The server does not answer. Is “puzzle bridges play” still running?";
}

/**
 * @param {"start" | "view" | "count" | "hint" | "solve"} action
 * @param {{puzzle?: string, bridges?: Bridge[], example?: number}} request
 * @param {AbortSignal} [signal] to give the request up
 * @returns {Promise<View>} or an error with a message for the player
 */
export async function ask(action, request, signal) {
  let response, text;
  try {
    response = await fetch(`api/${action}`, { method: "POST", body: JSON.stringify(request), signal });
    text = await response.text();
  } catch {
    throw new NoAnswer();
  }
  if (!response.ok) throw new Error(text.trim());
  return JSON.parse(text);
}

/** Waits until the server answers again. */
export async function untilBack() {
  do {
    await new Promise(wake => setTimeout(wake, RETRY));
  } while (!await fetch(".", { method: "HEAD" }).catch(() => null));
}
