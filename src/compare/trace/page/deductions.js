// The card that plays how a constraint puzzle is reasoned out, one sentence at a time.
/* exported DeductionsPane */
"use strict";

/** How many earlier sentences, and how many guesses in force, are listed. */
const LISTED_SENTENCES = 5;
const LISTED_GUESSES = 5;
const HEADINGS = {
  start: "Start",
  deduction: "Deduction",
  guess: "Guess",
  "dead-end": "Dead end",
  backtrack: "Backtrack",
  result: "Result",
};

class DeductionsPane {
  /** @param {HTMLElement} card @param {Deductions} deductions @param {Picture} picture @param {string[]} labels */
  constructor(card, { frames, status, cut }, picture, labels) {
    this.card = card;
    this.frames = frames;
    this.status = status;
    this.isCut = cut;
    this.labels = labels;
    this.end = frames.length - 1;
    this.looks = frames.map(({ changes }) => ({ look: changes }));
    this.view = new CellsView(/** @type {HTMLCanvasElement} */ (this.part(".picture")), picture);

    /** The frame of each node of the tree of guesses, whose root is the start. */
    this.guesses = [0];
    const nodes = [[-1, 0, 2, frames[0].label]];
    /** For each frame, the node of the latest guess in force. @type {number[]} */
    this.tips = [];
    for (const [time, { kind, label }] of frames.entries()) {
      let tip = this.tips.at(-1) ?? 0;
      if (kind === "guess") tip = nodes.push([tip, this.guesses.push(time), 2, label]) - 1;
      if (kind === "backtrack") tip = nodes[tip][0];
      this.tips.push(tip);
    }
    const steps = [...nodes.keys()];
    this.search = new Search({ nodes, steps, path: [], rounds: [{ step: 0, node: 0 }] }, labels);
    this.tree = new TreeView(/** @type {HTMLCanvasElement} */ (this.part(".tree")), this.search, false);
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.card.querySelector(selector));
  }

  fit() {
    this.view.fit();
    this.tree.fit();
  }

  /** The nodes from the root to the latest guess in force. @param {number} time */
  inForce(time) {
    const { steps } = this.search;
    if (time === this.end && (this.isCut || this.status === "unsolvable")) return [steps[0]];
    const way = [];
    for (let /** @type {TreeNode | undefined} */ node = steps[this.tips[time]]; node; node = node.parent) way.push(node);
    return way.reverse();
  }

  /** @param {number} time */
  show(time) {
    const path = this.inForce(time);
    const made = this.guesses.filter((when) => when <= time).length;
    const isSolved = time === this.end && this.status === "solved";
    const standing = new Set(time === this.end && !this.isCut ? path : this.inForce(Math.min(time, this.end - 1)));
    const moment = this.search.at(made);
    const refuted = moment.visited.filter((node) => !standing.has(node));
    this.part(".tried").hidden = made === 1;
    if (made > 1) this.tree.draw({ ...moment, frontier: [], path, refuted, ended: isSolved });
    this.paint(time, path.slice(1), isSolved);
    this.tell(time, path.slice(1));
    const tally = (/** @type {string} */ wanted) => this.frames.slice(0, time + 1).filter(({ kind }) => kind === wanted).length;
    this.part(".counts").textContent = [
      plural(tally("deduction"), "deduction"),
      `${count(made - 1)} ${made === 2 ? "guess" : "guesses"}`,
      plural(tally("dead-end"), "dead end"),
    ].join(" · ");
    this.part(".result").textContent = time === this.end ? this.status : "";
    this.part(".result").className = `result ${this.status}`;
  }

  /** @param {number} time @param {TreeNode[]} guesses @param {boolean} isSolved */
  paint(time, guesses, isSolved) {
    const { kind, about, because } = this.frames[time];
    const [grounds, outlines, badges] = [new Map(), new Map(), new Map()];
    for (const { expanded, depth } of guesses) {
      const cells = this.frames[this.guesses[expanded - 1]].about;
      for (const cell of cells) grounds.set(cell, COLOURS.guessed);
      if (cells.length > 0) badges.set(cells[0], depth);
    }
    const isFailure = kind === "dead-end" || kind === "backtrack";
    for (const cell of because) outlines.set(cell, COLOURS.target);
    for (const cell of about) {
      if (isFailure) grounds.set(cell, COLOURS.refuted);
      else if (kind === "deduction" && !grounds.has(cell)) grounds.set(cell, COLOURS.changed);
      if (kind === "guess" || kind === "result") outlines.set(cell, COLOURS.guess);
      if (kind === "backtrack") outlines.set(cell, COLOURS.solution);
    }
    const [before, after] = this.view.lastStep(this.looks.slice(0, time + 1));
    this.view.paint(kind === "backtrack" ? after : before, after, { grounds, outlines, badges, isSolved });
  }

  /** @param {number} time @param {TreeNode[]} guesses */
  tell(time, guesses) {
    const item = (/** @type {string} */ textContent, className = "") =>
      Object.assign(document.createElement("li"), { textContent, className });
    const { kind, label } = this.frames[time];
    this.part(".now").className = `now ${kind === "result" ? `is-${this.status}` : kind}`;
    this.part(".kind").textContent = kind === "guess" ? `Guess ${guesses.length}` : HEADINGS[kind];
    this.part(".caption").textContent = this.labels[label];

    const listed = guesses.slice(-LISTED_GUESSES);
    const list = /** @type {HTMLOListElement} */ (this.part(".guesses ol"));
    list.replaceChildren(...listed.map((guess) => item(guess.label)));
    list.start = listed[0]?.depth ?? 1;
    this.part(".guesses").hidden = listed.length === 0;

    const earlier = time === this.end && this.isCut ? [] : this.frames.slice(Math.max(0, time - LISTED_SENTENCES), time);
    this.part(".earlier ul").replaceChildren(...earlier.reverse().map((frame) => item(this.labels[frame.label], frame.kind)));
    this.part(".earlier").hidden = earlier.length === 0;
  }
}
