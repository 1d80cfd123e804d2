// Sorts the report's tables, and redraws its scatter plot for other engines.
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

/**
 * Redraws the scatter's points for the chosen engines, each named by its instance.
 * @param {SVGSVGElement} plot
 * @param {number[]} engines
 * @param {{instances: string[], pixels: ([number, number, boolean] | null)[][]}} data
 */
function drawPoints(plot, [first, second], { instances, pixels }) {
  const create = (/** @type {string} */ tag) => document.createElementNS(plot.namespaceURI, tag);
  for (const point of plot.querySelectorAll("circle")) point.remove();
  instances.forEach((instance, index) => {
    const [across, up] = [pixels[first][index], pixels[second][index]];
    if (!across || !up) return;
    const point = plot.appendChild(create("circle"));
    const attributes = { cx: across[0], cy: up[1], r: 4, class: across[2] && up[2] ? "point" : "point hollow" };
    for (const [name, value] of Object.entries(attributes)) point.setAttribute(name, String(value));
    point.appendChild(create("title")).textContent = instance;
  });
}

const scatter = document.querySelector("#scatter");
if (scatter) {
  const data = JSON.parse(scatter.querySelector("#data")?.textContent ?? "");
  const plot = /** @type {SVGSVGElement} */ (scatter.querySelector("svg"));
  const choices = [...scatter.querySelectorAll("select")];
  const redraw = () => drawPoints(plot, choices.map((choice) => choice.selectedIndex), data);
  scatter.addEventListener("change", redraw);
  redraw();
}
