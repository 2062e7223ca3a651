// A click on a heading sorts its table by that column, and another reverses the
// order. A cell's data-value is its key, and its data-tie orders cells whose keys
// are equal or missing. Cells with no key come last either way.

/** @type {NodeListOf<HTMLTableCellElement>} */
const sortHeadings = document.querySelectorAll(".sortable thead th");

/**
 * @param {string | undefined} a
 * @param {string | undefined} b
 * @param {number} direction
 * @returns {number}
 */
function compareKeys(a, b, direction) {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return a === b ? 0 : direction * (Number(a) - Number(b));
}

/**
 * @param {HTMLTableCellElement} heading
 * @param {string} order "ascending" or "descending"
 */
function sortBy(heading, order) {
  const body = /** @type {HTMLTableElement} */ (heading.closest("table")).tBodies[0];
  const column = heading.cellIndex, direction = order === "ascending" ? 1 : -1, names = new Intl.Collator("en", {numeric: true});
  for (const other of sortHeadings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  const rows = [...body.rows].sort((first, second) => {
    const a = first.cells[column], b = second.cells[column];
    if (column === 0) return direction * names.compare(a.firstChild?.textContent ?? "", b.firstChild?.textContent ?? "");
    return compareKeys(a.dataset.value, b.dataset.value, direction) || compareKeys(a.dataset.tie, b.dataset.tie, direction);
  });
  for (const row of rows) body.append(row);
}

for (const heading of sortHeadings) {
  heading.addEventListener("click", () => sortBy(heading, heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending"));
}
