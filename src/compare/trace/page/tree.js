// The search tree. A whole round is laid out at once, so that nodes keep their places as it grows.
/* exported TreeView */
"use strict";

/** The height of a labelled node's row, and the most rows that a labelled tree has. */
const ROW_HEIGHT = 25;
const MOST_ROWS = 40;
const NARROWEST_LABEL = 44;

class TreeView {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Search} search
   * @param {boolean} isAlone With no picture above it, the tree is larger and shows the frontier.
   */
  constructor(canvas, search, isAlone) {
    this.canvas = canvas;
    this.search = search;
    this.isAlone = isAlone;
    this.fit();
    canvas.addEventListener("mousemove", ({ offsetX, offsetY }) => {
      const away = (/** @type {TreeNode} */ node) => Math.hypot(this.at(node)[0] - offsetX, this.at(node)[1] - offsetY);
      const near = this.shown.filter((node) => away(node) < 14);
      canvas.title = near.sort((a, b) => away(a) - away(b))[0]?.label ?? "";
    });
  }

  /** @type {Map<TreeNode, Point>} */
  places = new Map();
  /** @type {TreeNode[]} */
  shown = [];
  round = -1;
  height = 0;
  radius = 0;
  /** The room for each label, or zero if nodes are dots. */
  labelWidth = 0;

  fit() {
    this.round = -1;
  }

  /** @param {TreeNode} node @returns {Point} */
  at(node) {
    return this.places.get(node) ?? [0, 0];
  }

  /** Gives each leaf a slot, and each parent the middle of its children's. @param {TreeNode[]} nodes */
  slots(nodes) {
    const solution = new Set(this.search.solution);
    const isDrawn = (/** @type {TreeNode} */ node) => this.isAlone || node.expanded < Infinity || solution.has(node);
    const pending = nodes.filter((node) => !node.parent && isDrawn(node)).reverse();
    /** @type {Map<TreeNode, number>} */
    const slots = new Map();
    let leaves = 0;
    for (let node = pending.pop(); node; node = pending.pop()) {
      const children = node.children.filter(isDrawn);
      slots.set(node, children.length > 0 ? 0 : leaves++);
      pending.push(...children.reverse());
    }
    for (const node of [...slots.keys()].reverse()) {
      const below = node.children.flatMap((child) => slots.get(child) ?? []);
      if (below.length > 0) slots.set(node, (below[0] + below[below.length - 1]) / 2);
    }
    return { slots, leaves };
  }

  /** A small tree grows to the right, with labels; a large one grows down, in dots. @param {TreeNode[]} nodes */
  layOut(nodes) {
    const { slots, leaves } = this.slots(nodes);
    const levels = [...slots.keys()].reduce((most, node) => Math.max(most, node.depth + 1), 1);
    const width = this.canvas.clientWidth;
    const column = Math.min(width / levels, 170);
    const isLabelled = this.isAlone && leaves <= MOST_ROWS && column >= NARROWEST_LABEL;
    this.labelWidth = isLabelled ? column - 12 : 0;
    this.height = isLabelled ? Math.max(leaves * ROW_HEIGHT, 180) : this.isAlone ? 400 : 110;
    const across = Math.min((width - 12) / leaves, 36);
    const down = Math.min((this.height - 12) / Math.max(1, levels - 1), this.isAlone ? 80 : 32);
    this.radius = Math.max(1, Math.min(across * 0.4, down * 0.4, 4));
    const rowHeight = Math.min(this.height / leaves, 2 * ROW_HEIGHT);
    this.places = new Map();
    for (const [node, slot] of slots) {
      const offset = slot - (leaves - 1) / 2;
      /** @type {Point} */
      const place = isLabelled
        ? [(node.depth + 0.5) * column, this.height / 2 + offset * rowHeight]
        : [width / 2 + offset * across, 6 + node.depth * down];
      this.places.set(node, place);
    }
  }

  /** @param {Moment} moment */
  draw({ nodes, round, time, visited, frontier, path, ended }) {
    if (round !== this.round) this.layOut(nodes);
    this.round = round;
    const brush = new Brush(this.canvas, this.height);
    const pathColour = ended ? COLOURS.solution : COLOURS.current;
    /** @type {Map<TreeNode, string>} */
    const colours = new Map(frontier.filter((node) => this.places.has(node)).map((node) => [node, COLOURS.frontier]));
    for (const node of visited) colours.set(node, node.backward ? COLOURS.backward : COLOURS.visited);
    this.shown = [...colours.keys(), ...path];

    const edges = (/** @type {TreeNode[]} */ children) =>
      children.flatMap((node) => (node.parent ? [this.edge(node.parent, node)] : []));
    brush.lines(edges([...colours.keys()].filter(({ parent }) => parent && parent.expanded <= time)), "#c5d0df", 1);
    for (const [node, colour] of colours) this.drawNode(brush, node, colour, COLOURS.ink);
    brush.lines(edges(path), pathColour, 2);
    for (const node of path) this.drawNode(brush, node, pathColour, "white");
  }

  /** @param {TreeNode} parent @param {TreeNode} child @returns {Point[]} */
  edge(parent, child) {
    const [from, to] = [this.at(parent), this.at(child)];
    const middle = (from[0] + to[0]) / 2;
    return this.labelWidth ? [from, [middle, from[1]], [middle, to[1]], to] : [from, to];
  }

  /** @param {Brush} brush @param {TreeNode} node @param {string} colour @param {string} ink */
  drawNode(brush, node, colour, ink) {
    const [x, y] = this.at(node);
    if (!this.labelWidth) {
      brush.dot([x, y], this.radius, colour);
      return;
    }
    brush.font(12);
    const width = (/** @type {string} */ text) => brush.context.measureText(text).width + 12;
    const letters = [...node.label];
    let label = node.label;
    while (width(label) > this.labelWidth && letters.pop()) label = `${letters.join("")}…`;
    brush.box([x - width(label) / 2, y - 10], [width(label), 20], colour, 6);
    brush.text(label, [x, y], ink);
  }
}
