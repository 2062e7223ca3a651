// Finds the page's controls.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export const byId = id => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} id of an input or a text area
 * @returns {HTMLInputElement}
 */
export const field = id => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Greys a button out. It stays focusable, since a disabled one would drop the keyboard's place.
 * @param {string} id
 * @param {boolean} available
 */
export function offer(id, available) {
  byId(id).setAttribute("aria-disabled", String(!available));
}
