// The controls, which keep one clock for all the panes.
"use strict";

const STEPS_PER_SECOND = [1, 3, 10, 30, 100, 300, 1000];
/** The speed at first is the slowest that plays the whole replay within this time. */
const PLAYING_SECONDS = 25;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

class Player {
  /** @param {Pane[]} panes */
  constructor(panes) {
    this.panes = panes;
    /** The moment after the last expansion, which shows the results. */
    this.end = Math.max(0, ...panes.map((pane) => pane.search.steps.length)) + 1;
    this.clock = this.end;
    /** The animation frame that is awaited while playing, or zero. */
    this.frame = 0;
    this.slider = /** @type {HTMLInputElement} */ (element("slider"));
    this.slider.max = String(this.end);
    this.speed = /** @type {HTMLSelectElement} */ (element("speed"));
    this.speed.append(...STEPS_PER_SECOND.map((speed) => new Option(`${plural(speed, "step")}/s`, String(speed))));
    this.speed.value = String(STEPS_PER_SECOND.find((speed) => speed * PLAYING_SECONDS >= this.end) ?? 1000);
  }

  listen() {
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    element("play").addEventListener("click", () => this.toggle());
    element("back").addEventListener("click", () => this.seek(this.clock - 1));
    element("step").addEventListener("click", () => this.seek((this.clock + 1) % (this.end + 1)));
    addEventListener("resize", () => this.fit());
    addEventListener("keydown", (event) => {
      const id = { " ": "play", ArrowLeft: "back", ArrowRight: "step" }[event.key];
      const owners = event.key === " " ? "button, select" : "input, select";
      const isOwned = event.target instanceof Element && event.target.matches(owners);
      if (id && !isOwned && !(event.altKey || event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        element(id).click();
      }
    });
  }

  fit() {
    for (const pane of this.panes) pane.fit();
    this.show(this.clock);
  }

  /** @param {number} clock */
  show(clock) {
    this.clock = Math.max(0, Math.min(clock, this.end));
    this.slider.valueAsNumber = this.clock;
    element("clock").textContent = this.clock === this.end ? "Result" : `${count(this.clock)} of ${count(this.end - 1)}`;
    for (const pane of this.panes) pane.show(this.clock);
  }

  /** @param {number} clock */
  seek(clock) {
    this.pause();
    this.show(clock);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    element("play").textContent = "Play";
  }

  toggle() {
    if (this.frame) this.pause();
    else this.play();
  }

  play() {
    element("play").textContent = "Pause";
    let [position, then] = [this.clock % this.end, performance.now()];
    const advance = () => {
      // A hidden tab gets no frames, and should not leap ahead when it comes back.
      const seconds = Math.min((performance.now() - then) / 1000, 0.25);
      position += seconds * Number(this.speed.value);
      then = performance.now();
      this.show(Math.floor(position));
      if (this.clock === this.end) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    advance();
  }
}

/** @param {ReplayData} data */
function explainColours({ picture, runs }) {
  const isCells = picture?.kind === "cells";
  /** @type {[string, string, boolean][]} */
  const entries = [
    ["Expanded", COLOURS.visited, true],
    ["Expanded from the goal", COLOURS.backward, runs.some((run) => run.nodes.some((node) => node[2] === 1))],
    ["Frontier", COLOURS.frontier, true],
    ["Current path", COLOURS.current, true],
    ["Solution", COLOURS.solution, true],
    ["Target", COLOURS.target, Boolean(picture?.targets.length)],
    ["Wall", COLOURS.wall, (picture?.walls.length ?? 0) > 1],
    ["Cell changed by this step", COLOURS.changed, isCells],
  ];
  for (const [name, colour] of entries.filter(([, , isUsed]) => isUsed)) {
    const [item, swatch] = [document.createElement("li"), document.createElement("i")];
    swatch.style.background = colour;
    item.append(swatch, name);
    element("legend").append(item);
  }
}

/** @param {string} text */
function announce(text) {
  element("notice").textContent = text;
  element("notice").hidden = false;
}

/** @param {ReplayData} data */
function start(data) {
  if (data.version !== FORMAT_VERSION) {
    announce(`This page reads version ${FORMAT_VERSION} of the replay format, and its data has version ${data.version}.`);
    return;
  }
  const { picture, runs } = data;
  if (picture?.cropped || (picture?.scale ?? 1) > 1) {
    const scale = picture?.scale ?? 1;
    const coarseness = scale > 1 ? `, and each square stands for ${count(scale)} by ${count(scale)}` : "";
    announce(`The board is cropped to what the searches touched${coarseness}.`);
  }
  // Labels and candidates need more room than coloured squares.
  if (picture?.kind !== "board") element("panes").style.setProperty("--pane", picture ? "390px" : "600px");
  explainColours(data);
  const template = /** @type {HTMLTemplateElement} */ (element("pane"));
  const panes = runs.map((run) => {
    const card = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    return new Pane(element("panes").appendChild(card), run, data);
  });
  const player = new Player(panes);
  player.listen();
  player.fit();
}

start(JSON.parse(element("data").textContent ?? ""));
