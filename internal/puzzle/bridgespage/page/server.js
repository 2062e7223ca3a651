// Asks the server, which alone knows the rules.

/** @typedef {[number, number, number, number, number]} Bridge row, column, row, column, count */

/**
 * @typedef {object} Island
 * @property {number} row
 * @property {number} col
 * @property {number} number
 * @property {number} has the bridges drawn to it
 * @property {boolean} [blamed] it is part of why there is no solution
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
 */

/**
 * @param {"start" | "view" | "count" | "hint" | "solve"} action
 * @param {{puzzle?: string, bridges?: Bridge[], example?: number}} request
 * @returns {Promise<View>} or an error with a message for the player
 */
export async function ask(action, request) {
  let response;
  try {
    response = await fetch(`api/${action}`, { method: "POST", body: JSON.stringify(request) });
  } catch {
    throw new Error("The server does not answer. Is “puzzle bridges play” still running?");
  }
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}
