// Sorts the report's tables, names the points of its plots, and switches what the plots show.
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

// The engine's column is pinned beside the one before it, whose width only the browser knows.
for (const header of document.querySelectorAll('th[data-pin="first"]')) {
  const measure = () => header.closest("table")?.style.setProperty("--first-column", `${header.getBoundingClientRect().width}px`);
  new ResizeObserver(measure).observe(header);
}

/** How far a finger may land from a point, in the units of the plot. */
const REACH = 30;

/** The visible point that is nearest to the pointer. @param {SVGSVGElement} plot @param {MouseEvent} event */
function nearestPoint(plot, event) {
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(plot.getScreenCTM()?.inverse());
  let [nearest, least] = [/** @type {SVGPathElement | null} */ (null), REACH];
  for (const point of /** @type {NodeListOf<SVGPathElement>} */ (plot.querySelectorAll(":not(.dimmed) > .point"))) {
    const { e: x, f: y } = point.transform.baseVal[0].matrix;
    const distance = Math.hypot(x - pointer.x, y - pointer.y);
    if (distance < least) [nearest, least] = [point, distance];
  }
  return nearest;
}

/** Writes a point's name under its plot, or clears it. @param {Element} figure @param {Element | null} point */
function showName(figure, point) {
  figure.querySelector(".named")?.classList.remove("named");
  point?.classList.add("named");
  /** @type {HTMLOutputElement} */ (figure.querySelector("output")).value = point?.textContent ?? "";
}

for (const figure of document.querySelectorAll(".plot")) {
  const plot = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
  const point = (/** @type {MouseEvent} */ event) => showName(figure, nearestPoint(plot, event));
  plot.addEventListener("pointermove", point);
  plot.addEventListener("click", point);
}

/** The engines that were picked in a legend. All plots share them. @type {Set<string | null>} */
const picked = new Set();

/** Dims all engines but the picked and the one under the mouse. @param {string | null} [hovered] */
function singleOut(hovered) {
  for (const part of document.querySelectorAll("[data-engine]")) {
    const engine = part.getAttribute("data-engine");
    part.classList.toggle("dimmed", (picked.size > 0 || !!hovered) && !picked.has(engine) && engine !== hovered);
    if (part instanceof HTMLButtonElement) part.ariaPressed = String(picked.has(engine));
  }
}

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".legend button"))) {
  const engine = button.getAttribute("data-engine");
  button.addEventListener("click", () => {
    if (!picked.delete(engine)) picked.add(engine);
    singleOut();
  });
  button.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && singleOut(engine));
  button.addEventListener("pointerleave", () => singleOut());
}

/**
 * @typedef {object} Engine
 * @property {string} title The title of its axis.
 * @property {([number, number, boolean, string] | null)[]} points For each instance: its place across, its place up, whether it finished, and its time.
 * @property {([string, number] | null)[]} ratios For each engine: its time over that one's, and how many instances both finished.
 */

/**
 * Redraws the scatter for the chosen engines.
 * @param {Element} card
 * @param {{instances: string[], engines: Engine[]}} data
 */
function drawScatter(card, { instances, engines }) {
  const find = (/** @type {string} */ selector) => /** @type {Element} */ (card.querySelector(selector));
  const [first, second] = [...card.querySelectorAll("select")].map((choice) => choice.selectedIndex);
  const plot = find("svg");
  const create = (/** @type {string} */ tag) => document.createElementNS(plot.namespaceURI, tag);
  showName(card, null);
  for (const point of plot.querySelectorAll(".point")) point.remove();
  instances.forEach((instance, index) => {
    const [across, up] = [engines[first].points[index], engines[second].points[index]];
    if (!across || !up) return;
    const point = plot.appendChild(create("circle"));
    point.setAttribute("r", "4");
    point.setAttribute("transform", `translate(${across[0]} ${up[1]})`);
    point.setAttribute("class", across[2] && up[2] ? "point" : "point hollow");
    point.appendChild(create("title")).textContent = `${instance}: ${across[3]} against ${up[3]}`;
  });
  find(".across").textContent = `${engines[first].title} →`;
  find(".up").textContent = `↑ ${engines[second].title}`;
  const ratio = engines[first].ratios[second];
  find("#ratio").textContent = ratio
    ? `The first takes ${ratio[0]} times as long, over the ${ratio[1] === 1 ? "one instance" : `${ratio[1]} instances`} that both finished.`
    : "There is no instance that both finished.";
}

const scatter = document.querySelector("#scatter");
if (scatter) {
  const data = JSON.parse(scatter.querySelector("#data")?.textContent ?? "");
  scatter.addEventListener("change", () => drawScatter(scatter, data));
  drawScatter(scatter, data);
}

const anytime = document.querySelector("#anytime");
anytime?.addEventListener("change", () => {
  const chosen = anytime.querySelector("select")?.selectedIndex;
  anytime.querySelectorAll("figure").forEach((figure, index) => (figure.hidden = index !== chosen));
});
