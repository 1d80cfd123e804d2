// Sorts the report's tables, and switches between its scatter plots.
"use strict";

const alphabetical = new Intl.Collator("en", { numeric: true });

/** Sorts by a column, the other way round if it is sorted already. @param {HTMLTableCellElement} header */
function sortBy(header) {
  const table = /** @type {HTMLTableElement} */ (header.closest("table"));
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("th")) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";

  const body = table.tBodies[0];
  const entries = [...body.rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, text: cell.textContent ?? "", value: Number(cell.dataset.value) };
  });
  // Empty cells go last either way.
  entries.sort((a, b) => {
    const order = Number.isNaN(a.value - b.value) ? alphabetical.compare(a.text, b.text) : a.value - b.value;
    return Number(!a.text) - Number(!b.text) || sign * order;
  });
  // Taking rows out of a long table one by one is far slower than emptying it at once.
  body.replaceChildren();
  for (const { row } of entries) body.append(row);
}

for (const header of document.querySelectorAll("th")) header.addEventListener("click", () => sortBy(header));

const rivals = document.querySelector("select");
rivals?.addEventListener("change", () => {
  const plots = document.querySelectorAll("#scatter figure");
  plots.forEach((plot, index) => plot.toggleAttribute("hidden", index !== rivals.selectedIndex));
});
