// One engine's card: its pictures, and the words that go with them.
/* exported Pane */
"use strict";

class Pane {
  /** @param {HTMLElement} card @param {Run} run @param {ReplayData} data */
  constructor(card, run, { picture, labels, isTree }) {
    this.card = card;
    this.run = run;
    this.search = new Search(run, labels);
    const canvas = (/** @type {string} */ selector) => /** @type {HTMLCanvasElement} */ (this.part(selector));
    this.view =
      picture?.kind === "cells"
        ? new CellsView(canvas(".picture"), picture)
        : picture && new BoardView(canvas(".picture"), picture, run.outline);
    this.tree = new TreeView(canvas(".tree"), this.search, !picture);
    /** The moment after the last expansion, which shows the result. */
    this.end = run.steps.length + 1;
    this.isCut = run.steps.length < run.expanded;
    this.isGuessing = isTree && picture?.kind === "cells";
    /** The moment on show, so that a search which has ended is not drawn again. */
    this.shownClock = -1;
    canvas(".picture").hidden = !picture;
    this.part("h2").textContent = run.engine;
    this.part(".notice").textContent = omissions(run);
    this.part(".notice").hidden = !omissions(run);
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.card.querySelector(selector));
  }

  fit() {
    this.view?.fit();
    this.tree.fit();
    this.shownClock = -1;
  }

  /** @param {number} playerClock */
  show(playerClock) {
    const { run } = this;
    const clock = Math.min(playerClock, this.end);
    if (clock === this.shownClock) return;
    this.shownClock = clock;
    const moment = this.search.at(clock);
    this.view?.draw(moment);
    this.tree.draw(moment);
    this.part(".result").textContent = moment.ended ? this.result() : this.progress(moment.time);
    this.part(".result").className = `result ${moment.ended ? run.status : "faint"}`;
    this.part(".counts").textContent = this.counts(moment);
    this.part(".caption").textContent = moment.ended ? this.ending() : this.caption(moment);
  }

  result() {
    const { status, cost } = this.run;
    return cost === null ? status : `${status}, cost ${count(cost)}`;
  }

  /** @param {number} time */
  progress(time) {
    const found = this.run.improvements.filter((when) => when <= time).length;
    return found > 0 ? `${plural(found, "solution")} so far` : "";
  }

  /** @param {Moment} moment */
  counts({ time, ended, round, frontier }) {
    const [{ run }, { steps }] = [this, this.search];
    const counts = [`${count(ended ? run.expanded : time)} expanded`];
    if (!ended || run.expanded === steps.length) {
      const backtracks = steps.slice(0, time).filter((_, index) => this.levelsBack(index) > 0).length;
      counts.push(steps[0]?.deep ? plural(backtracks, "backtrack") : `${count(frontier.length)} on the frontier`);
      if (run.rounds.length > 1) counts.push(`round ${round + 1}`);
    }
    return counts.join(" · ");
  }

  /** How many levels a depth-first search climbed before this step. @param {number} index */
  levelsBack(index) {
    const { steps } = this.search;
    return steps[index].deep && steps[index].parent ? steps[index - 1].depth + 1 - steps[index].depth : 0;
  }

  /** @param {Moment} moment */
  caption({ time, round, path }) {
    const node = path.at(-1);
    if (!node) return "Nothing is expanded yet.";
    const back = this.levelsBack(time - 1);
    const sentences = back > 0 ? [`Backtracks ${plural(back, "level")}.`] : [];
    if (round > 0 && this.run.rounds[round].step === time - 1) sentences.push("Starts again.");
    const where = `at depth ${count(node.depth)}${node.backward ? " from the goal" : ""}`;
    if (!(this.view instanceof CellsView)) {
      sentences.push(`Expands ${node.label} ${where}.`);
    } else if (!node.parent) {
      sentences.push(node.backward ? "Expands the goal." : "Expands the start.");
    } else if (this.isGuessing) {
      sentences.push(`${[`Guesses ${where}`, this.view.describe(path)].filter(Boolean).join(": ")}.`);
    } else {
      sentences.push(`Expands this state ${where}.`);
    }
    if (time < this.search.steps.length && this.levelsBack(time) > 0) sentences.push("It is a dead end.");
    return sentences.join(" ");
  }

  ending() {
    const [{ run }, { solution }] = [this, this.search];
    if (run.reason) return `${run.reason[0].toUpperCase()}${run.reason.slice(1)}.`;
    if (run.status === "unsolvable") return "No goal can be reached.";
    if (solution.length === 0) return "";
    const steps = solution.length - 1;
    if (this.isGuessing) return steps ? `The solution lies at depth ${count(steps)}.` : "Solved without a guess.";
    if (this.view instanceof CellsView) return `The goal, after ${plural(steps, "step")}.`;
    const labels = solution.map((node) => node.label);
    if (labels.length > 9) labels.splice(3, labels.length - 6, "…");
    return `${plural(steps, "step")}: ${labels.join(" → ")}`;
  }
}

/** Says what the recording leaves out. @param {Run} run */
function omissions({ steps, expanded, wholeFrontier, status, cost, path, outline }) {
  const notes = [
    steps.length < expanded &&
      `The recording is cut after ${count(steps.length)} of ${count(expanded)} expansions; then it skips to the result.`,
    !wholeFrontier && "The frontier is too large to draw in full.",
    (status === "solved" || cost !== null) && path.length === 0 && `The solution is too long to draw${outline ? " step by step" : ""}.`,
  ];
  return notes.filter(Boolean).join(" ");
}
