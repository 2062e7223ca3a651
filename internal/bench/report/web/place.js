// The reader's place in a page outlasts a visit to a replay, whether they return
// by its link or by the Back button. It is kept for as long as the tab is open.

/**
 * @typedef {object} Place
 * @property {string} hash the part of the address that names a section
 * @property {string | undefined} column the heading that the table is sorted by
 * @property {string} order
 * @property {boolean[]} open for each folding part
 * @property {number[][]} scrolls left and top, for each part that scrolls
 */

const placeKey = `place ${location.pathname}`;
const folds = [...document.querySelectorAll("details")];
const scrollers = [document.documentElement, ...document.querySelectorAll(".scroll")];

/** @returns {Place} */
function currentPlace() {
  const sorted = [...sortHeadings].find(heading => heading.hasAttribute("aria-sort"));
  return {
    hash: location.hash, column: sorted?.dataset.key, order: sorted?.getAttribute("aria-sort") ?? "",
    open: folds.map(fold => fold.open), scrolls: scrollers.map(part => [part.scrollLeft, part.scrollTop]),
  };
}

/** @param {Place} place */
function returnTo(place) {
  const sorted = [...sortHeadings].find(heading => heading.dataset.key === place.column);
  if (sorted) sortBy(sorted, place.order);
  if (location.hash && location.hash !== place.hash) return; // The address asks for another section.
  for (const [i, fold] of folds.entries()) fold.open = place.open[i] ?? fold.open;
  for (const [i, part] of scrollers.entries()) [part.scrollLeft, part.scrollTop] = place.scrolls[i] ?? [0, 0];
}

// A browser may refuse storage, which costs nothing but the place.
try {
  const saved = sessionStorage.getItem(placeKey);
  if (saved) returnTo(JSON.parse(saved));
  addEventListener("pagehide", () => sessionStorage.setItem(placeKey, JSON.stringify(currentPlace())));
} catch (error) {
  console.warn("The place in the page will not be kept:", error);
}
