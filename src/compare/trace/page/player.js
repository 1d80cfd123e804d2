// The controls, which keep one clock for the panes on show.
/* exported Player, element */
"use strict";

const STEPS_PER_SECOND = [1, 3, 10, 30, 100, 300, 1000];
/** The speed at first is the slowest that plays the whole replay within this time. */
const PLAYING_SECONDS = 25;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @typedef {object} Tab Panes that share a clock.
 * @property {(Pane | DeductionsPane)[]} panes
 * @property {string} unit What the clock counts.
 * @property {number} clock
 */

class Player {
  /** The animation frame that is awaited while playing, or zero. */
  frame = 0;
  slider = /** @type {HTMLInputElement} */ (element("slider"));
  speed = /** @type {HTMLSelectElement} */ (element("speed"));

  /** @param {Tab} tab */
  constructor(tab) {
    this.tab = tab;
    this.speed.append(...STEPS_PER_SECOND.map((speed) => new Option(`${plural(speed, "step")}/s`, String(speed))));
  }

  /** The last moment, which shows the results. */
  get end() {
    return Math.max(1, ...this.tab.panes.map((pane) => pane.end));
  }

  /** @param {Tab} tab */
  open(tab) {
    this.pause();
    this.tab = tab;
    element("panes").replaceChildren(...tab.panes.map((pane) => pane.card));
    this.slider.max = String(this.end);
    this.slider.ariaLabel = `${tab.unit}s`;
    const fitting = STEPS_PER_SECOND.find((speed) => speed * PLAYING_SECONDS >= this.end) ?? 1000;
    // Sentences need time to be read.
    this.speed.value = String(tab.panes[0] instanceof DeductionsPane ? STEPS_PER_SECOND[0] : fitting);
    this.fit();
  }

  listen() {
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": () => this.toggle(),
      Home: () => this.seek(0),
      ArrowLeft: () => this.seek(this.tab.clock - 1),
      ArrowRight: () => this.seek(this.tab.clock + 1),
      End: () => this.seek(this.end),
    };
    for (const [id, key] of Object.entries({ play: " ", first: "Home", back: "ArrowLeft", step: "ArrowRight" })) {
      element(id).addEventListener("click", keys[key]);
    }
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    addEventListener("resize", () => this.fit());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.fit());
    addEventListener("keydown", (event) => {
      const choosesSpeed = event.target === this.speed && event.key !== " ";
      if (!keys[event.key] || choosesSpeed || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (!(event.repeat && event.key === " ")) keys[event.key]();
    });
    // Otherwise releasing the space bar would also press the button that has the focus.
    addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  }

  fit() {
    loadColours();
    for (const pane of this.tab.panes) pane.fit();
    this.show(this.tab.clock);
  }

  /** @param {number} time */
  show(time) {
    const { tab, end } = this;
    tab.clock = Math.max(0, Math.min(time, end));
    this.slider.valueAsNumber = tab.clock;
    const reading = tab.clock === end ? "Result" : `${count(tab.clock)} of ${count(end - 1)}`;
    const isCut = tab.panes.some((pane) => pane.isCut);
    element("clock").textContent = isCut ? `${reading} (recording cut)` : reading;
    for (const pane of tab.panes) pane.show(tab.clock);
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
    let [position, then] = [this.tab.clock % this.end, performance.now()];
    const advance = () => {
      // A hidden tab gets no frames, and should not leap ahead when it comes back.
      const seconds = Math.min((performance.now() - then) / 1000, 0.25);
      position += seconds * Number(this.speed.value);
      then = performance.now();
      this.show(Math.floor(position));
      if (this.tab.clock === this.end) this.pause();
      else this.frame = requestAnimationFrame(advance);
    };
    advance();
  }
}
