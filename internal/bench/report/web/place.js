// The reader's place in a page outlasts a visit to a replay, whether they return
// by its link or by the Back button. It is kept for as long as the tab is open.

/**
 * @typedef {object} Place
 * @property {string} hash the part of the address that names a section
 * @property {string | undefined} column the heading that the table is sorted by
 * @property {string} order
 * @property {string[]} choices for each menu
 * @property {boolean[]} open for each folding part
 * @property {number[][]} scrolls left and top, for each part that scrolls
 */

// A server gives the front page for its folder too, and some for "index".
const placeKey = `place ${location.pathname.replace(/\/index(\.html)?$/, "/")}`;
const folds = [...document.querySelectorAll("details")];
const scrollers = [document.documentElement, ...document.querySelectorAll(".scroll")];

/** @returns {Place} */
function currentPlace() {
  const sorted = [...sortHeadings].find(heading => heading.hasAttribute("aria-sort"));
  return {
    hash: location.hash, column: sorted?.dataset.key, order: sorted?.getAttribute("aria-sort") ?? "", choices: menus.map(menu => menu.value),
    open: folds.map(fold => fold.open), scrolls: scrollers.map(part => [part.scrollLeft, part.scrollTop]),
  };
}

/** @param {Place} place */
function returnTo(place) {
  const sorted = [...sortHeadings].find(heading => heading.dataset.key === place.column);
  if (sorted) sortBy(sorted, place.order);
  for (const [i, menu] of menus.entries()) {
    menu.selectedIndex = Math.max([...menu.options].findIndex(option => option.value === place.choices[i]), 0);
    obey(menu);
  }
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
