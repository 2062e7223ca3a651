// Keeps the player's work in the browser. A tab reads its own copy first, so that
// two tabs can hold two games, and a new tab takes up the latest.

const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);
const PREFIX = "bridges.1.";

/**
 * @param {string} key
 * @returns {any} what was saved, or null
 */
export function load(key) {
  for (const store of STORES) {
    try {
      const value = JSON.parse(window[store].getItem(PREFIX + key) ?? "null");
      if (value !== null) return value;
    } catch {
      // The store is forbidden or damaged, and the other may not be.
    }
  }
  return null;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  for (const store of STORES) {
    try {
      window[store].setItem(PREFIX + key, text);
    } catch {
      // The store is forbidden or full. Play goes on without it.
    }
  }
}
