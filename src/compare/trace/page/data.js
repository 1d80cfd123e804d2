// The embedded data, and what a search looks like at one moment. Time counts expansions.
/* exported FORMAT_VERSION, Search, upgraded, count, plural */
"use strict";

const FORMAT_VERSION = 2;

/**
 * @typedef {object} ReplayData
 * @property {number} version
 * @property {boolean} isTree Each state is reached in one way, so a step down is a guess.
 * @property {Picture | null} picture
 * @property {boolean} gridOmitted Whether the puzzle has a grid that was too large to draw.
 * @property {string[]} labels
 * @property {Run[]} runs
 * @property {Deductions | null} deductions
 *
 * @typedef {object} Picture Its squares are numbered row by row.
 * @property {"board" | "cells"} kind
 * @property {number} left The column of the first square, on a cropped board.
 * @property {number} top Its row.
 * @property {number} width
 * @property {number} height
 * @property {number} scale The places along each side of a square.
 * @property {boolean} cropped
 * @property {boolean} chess
 * @property {[number, number] | null} boxes
 * @property {string} walls A digit for each square, from 0 for open to 9 for all wall. Zeros at
 *   the end are left out.
 * @property {number[]} targets
 * @property {Contents[]} contents What a cell may hold. The first is the empty cell.
 *
 * @typedef {["empty" | "given" | "filled" | "candidates", string]} Contents
 *
 * @typedef {object} Run
 * @property {string} engine
 * @property {"solved" | "unsolvable" | "stopped" | "failed"} status
 * @property {string | null} reason
 * @property {number | null} cost
 * @property {number} expanded More than there are steps, if the recording was cut.
 * @property {boolean} wholeFrontier
 * @property {{step: number, node: number}[]} rounds Where each fresh start begins.
 * @property {number[]} improvements When each better solution was found.
 * @property {number[]} path The nodes of the solution.
 * @property {number[]} [outline] Squares along a solution that is too long for the tree.
 * @property {number[]} steps The node of each expansion.
 * @property {number[][]} nodes Each is its parent or -1, when it was met, its origin (forward,
 *   backward, depth first) and its label; then its square, or each changed cell and its contents.
 *   In a grid, only the expanded nodes and the solution's last list their changes.
 *
 * @typedef {object} Deductions How a constraint puzzle is reasoned out.
 * @property {Run["status"]} status
 * @property {boolean} cut Whether frames are missing before the last.
 * @property {Frame[]} frames From the start to the result.
 *
 * @typedef {object} Frame
 * @property {"start" | "deduction" | "guess" | "dead-end" | "backtrack" | "result"} kind A
 *   backtrack takes back the latest guess that is still in force.
 * @property {number} label Its sentence.
 * @property {number[]} about The cells that it speaks of.
 * @property {number[]} because The cells that give the reason.
 * @property {number[]} changes Each cell that differs from the frame before, and its contents.
 *
 * @typedef {object} TreeNode
 * @property {TreeNode | undefined} parent
 * @property {TreeNode[]} children
 * @property {number} depth
 * @property {number} born
 * @property {number} expanded When, or Infinity.
 * @property {boolean} backward
 * @property {boolean} deep
 * @property {string} label
 * @property {number[]} look
 *
 * @typedef {object} Moment
 * @property {number} time
 * @property {boolean} ended
 * @property {number} round
 * @property {TreeNode[]} nodes All that this round ever meets.
 * @property {TreeNode[]} visited In order.
 * @property {TreeNode[]} frontier
 * @property {TreeNode[]} path The way to the latest expansion, or at the end the solution.
 * @property {TreeNode[]} [refuted] Guesses that were taken back.
 */

/**
 * Brings data of version 1 up to date. It had no deductions, and its walls were the lengths of the
 * runs of open squares and of walls, in turn.
 * @param {ReplayData} data
 * @returns {ReplayData}
 */
function upgraded(data) {
  if (data.version !== 1) return data;
  const runs = /** @type {number[]} */ (/** @type {unknown} */ (data.picture?.walls ?? []));
  const walls = runs.map((length, index) => (index % 2 ? "9" : "0").repeat(length)).join("");
  return { ...data, version: 2, picture: data.picture && { ...data.picture, walls }, gridOmitted: false, deductions: null };
}

/** One engine's recorded search. */
class Search {
  /** @param {Pick<Run, "nodes" | "steps" | "path" | "rounds">} run @param {string[]} labels */
  constructor(run, labels) {
    this.run = run;
    /** @type {TreeNode[]} */
    const nodes = run.nodes.map(([, born, origin, label, ...look]) => ({
      parent: undefined,
      children: [],
      depth: 0,
      born,
      expanded: Infinity,
      backward: origin === 1,
      deep: origin === 2,
      label: labels[label],
      look,
    }));
    run.nodes.forEach(([parent], id) => {
      nodes[id].parent = nodes[parent];
      nodes[parent]?.children.push(nodes[id]);
    });
    const downward = nodes.filter((node) => !node.parent);
    for (const node of downward) {
      for (const child of node.children) {
        child.depth = node.depth + 1;
        downward.push(child);
      }
    }
    this.steps = run.steps.map((id) => nodes[id]);
    this.steps.forEach((node, index) => (node.expanded = index + 1));
    this.solution = run.path.map((id) => nodes[id]);
    this.rounds = run.rounds.map(({ node }, index) => nodes.slice(node, run.rounds[index + 1]?.node));
  }

  /** @param {number} clock The player's time, which may be past this search's end. @returns {Moment} */
  at(clock) {
    const ended = clock > this.steps.length;
    const time = Math.min(clock, this.steps.length);
    const round = Math.max(0, this.run.rounds.findLastIndex(({ step }) => step < time));
    const nodes = this.rounds[round];
    const visited = this.steps.slice(this.run.rounds[round].step, time);
    const way = [];
    for (let node = visited.at(-1); node; node = node.parent) way.push(node);
    // A depth-first search forgets the children of a state when it leaves the state.
    const onWay = new Set(way);
    const frontier = nodes.filter(
      ({ born, expanded, deep, parent }) =>
        born <= time && time < expanded && (!deep || (parent ? onWay.has(parent) : time === 0)),
    );
    return { time, ended, round, nodes, visited, frontier, path: ended ? this.solution : way.reverse() };
  }
}

/** @param {number} number */
function count(number) {
  return number.toLocaleString("en", { maximumFractionDigits: 3 });
}

/** @param {number} number @param {string} noun */
function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}
