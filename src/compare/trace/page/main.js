// Builds the page from its data: a tab for the deductions, if there are any, and one for the engines.
"use strict";

/** A name, its colour, and whether the page uses it. @typedef {[string, keyof COLOURS, boolean]} LegendEntry */

/** @param {ReplayData} data @returns {LegendEntry[]} */
function enginesLegend({ picture, runs }) {
  return [
    ["Expanded", "visited", true],
    ["Expanded from the goal", "backward", runs.some((run) => run.nodes.some((node) => node[2] === 1))],
    ["Frontier", "frontier", true],
    ["Current path", "current", true],
    ["Solution", "solution", true],
    ["Target", "target", Boolean(picture?.targets.length)],
    ["Wall", "wall", /[1-9]/.test(picture?.walls ?? "")],
    ["Cell changed by this step", "changed", picture?.kind === "cells"],
  ];
}

/** @param {Deductions} deductions @returns {LegendEntry[]} */
function deductionsLegend({ frames }) {
  return [
    ["What follows", "changed", true],
    ["The reason", "target", frames.some(({ because }) => because.length > 0)],
    ["Guess in force", "guess", frames.some(({ kind }) => kind === "guess")],
    ["Ruled out", "solution", true],
  ];
}

/** @param {LegendEntry[]} entries */
function showLegend(entries) {
  const items = entries.filter(([, , isUsed]) => isUsed).map(([name, colour]) => {
    const [item, swatch] = [document.createElement("li"), document.createElement("i")];
    swatch.style.background = `var(--${colour})`;
    item.append(swatch, name);
    return item;
  });
  element("legend").replaceChildren(...items);
}

/** @param {string} text */
function announce(text) {
  element("notice").textContent = text;
  element("notice").hidden = !text;
}

/** Says how the drawn board differs from the whole. @param {Picture} picture */
function cropNotice({ cropped, scale, targets }) {
  const notes = [
    cropped && `The board is cropped to what was recorded${targets.length > 0 ? " and the target" : ""}.`,
    scale > 1 && `Each square stands for ${count(scale)} by ${count(scale)} places.`,
  ];
  return notes.filter(Boolean).join(" ");
}

/** @param {string} id */
function fromTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (element(id));
  return /** @type {HTMLElement} */ (document.importNode(template.content.children[0], true));
}

/** @param {ReplayData} data */
function start(data) {
  if (data.version !== FORMAT_VERSION) {
    announce(`This page reads replays up to version ${FORMAT_VERSION}, and its data has version ${data.version}.`);
    return;
  }
  const { picture, runs, deductions, labels } = data;
  if (picture) announce(cropNotice(picture));
  if (data.gridOmitted) announce("The grid is too large to draw within the limits, so only the search tree is shown.");
  // Labels and candidates need more room than coloured squares.
  if (picture?.kind !== "board") element("panes").style.setProperty("--pane", picture ? "390px" : "600px");

  const panes = runs.map((run) => new Pane(fromTemplate("pane"), run, data));
  /** @type {(Tab & {id: string, legend: LegendEntry[]})[]} */
  const tabs = [{ id: "engines", panes, unit: "Expansion", clock: Infinity, legend: enginesLegend(data) }];
  if (deductions && picture) {
    const pane = new DeductionsPane(fromTemplate("reasoning"), deductions, picture, labels);
    tabs.unshift({ id: "deductions", panes: [pane], unit: "Deduction", clock: 0, legend: deductionsLegend(deductions) });
  }
  const player = new Player(tabs[0]);
  const choose = (/** @type {(typeof tabs)[0]} */ chosen) => {
    for (const tab of tabs) element(tab.id).ariaPressed = String(tab === chosen);
    showLegend(chosen.legend);
    player.open(chosen);
  };
  for (const tab of tabs) element(tab.id).addEventListener("click", () => choose(tab));
  element("tabs").hidden = tabs.length === 1 || runs.length === 0;
  player.listen();
  choose(tabs[0]);
}

start(upgraded(JSON.parse(element("data").textContent ?? "")));
