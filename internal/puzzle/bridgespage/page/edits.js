// Tells what an edit did to a text, from the text before and after.

/** @typedef {"typing" | "erasing"} Run */

/**
 * @typedef {object} Edit
 * @property {number} end of what changed, in the new text
 * @property {Run} [run] that it starts or goes on with; a paste or a cut has none
 * @property {boolean} isKeystroke it added or removed one character, and nothing else
 * @property {boolean} isWholesale it replaced most of the text
 */

/**
 * @param {string} before
 * @param {string} after
 * @returns {Edit}
 */
export function compare(before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0, tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const removed = before.length - head - tail, added = after.length - head - tail, isKeystroke = removed + added === 1;
  return {
    end: head + added,
    run: added === 1 ? "typing" : isKeystroke ? "erasing" : undefined,
    isKeystroke,
    isWholesale: removed > 1 && removed > before.length / 2,
  };
}
