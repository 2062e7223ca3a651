"use strict";
// A click on a heading sorts by its column, and another reverses the order.
// Cells with no value come last either way.
for (const heading of document.querySelectorAll(".sortable thead th")) {
  heading.addEventListener("click", () => {
    const body = heading.closest("table").tBodies[0], column = heading.cellIndex;
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const compare = (a, b) => {
      if (column === 0) return direction * a.textContent.localeCompare(b.textContent, "en", {numeric: true});
      const x = Number(a.dataset.value), y = Number(b.dataset.value);
      return isNaN(x) || isNaN(y) ? isNaN(x) - isNaN(y) : direction * (x - y);
    };
    body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
  });
}
