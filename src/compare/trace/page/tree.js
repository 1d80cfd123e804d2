// The search tree. A whole round is laid out at once, so that nodes keep their places as it grows.
/* exported TreeView */
"use strict";

/** The height of a labelled node's row, and the most rows that a labelled tree has. */
const ROW_HEIGHT = 25;
const MOST_ROWS = 40;
const NARROWEST_LABEL = 44;
const MOST_LEVELS_DOWN = 16;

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

  /** The nodes to draw, each before its children. @param {TreeNode[]} nodes */
  inOrder(nodes) {
    const solution = new Set(this.search.solution);
    const isDrawn = (/** @type {TreeNode} */ node) => this.isAlone || node.expanded < Infinity || solution.has(node);
    const pending = nodes.filter((node) => !node.parent && isDrawn(node)).reverse();
    const order = [];
    for (let node = pending.pop(); node; node = pending.pop()) {
      order.push(node);
      pending.push(...node.children.filter(isDrawn).reverse());
    }
    return order;
  }

  /** A small tree has labels. A bushy one grows down in dots, and a deep one to the right. @param {TreeNode[]} nodes */
  layOut(nodes) {
    const order = this.inOrder(nodes);
    const levels = order.reduce((most, node) => Math.max(most, node.depth + 1), 1);
    const isDeep = levels > MOST_LEVELS_DOWN;
    const { slots, leaves } = assignSlots(order, isDeep);
    const width = this.canvas.clientWidth;
    const column = Math.min(width / levels, 170);
    const isLabelled = this.isAlone && leaves <= MOST_ROWS && column >= NARROWEST_LABEL;
    this.labelWidth = isLabelled ? column - 12 : 0;
    this.height = isLabelled ? Math.max(leaves * ROW_HEIGHT, 180) : this.isAlone ? 400 : 120;

    const isSideways = isLabelled || isDeep;
    const [length, breadth] = isSideways ? [width, this.height] : [this.height, width];
    const levelGap = isLabelled ? column : Math.min((length - 12) / Math.max(1, levels - 1), length / 4);
    const slotGap = Math.min((breadth - (isLabelled ? 0 : 12)) / leaves, 40);
    this.radius = Math.max(0.8, Math.min(slotGap * 0.4, levelGap * 0.4, 4));
    this.places = new Map();
    for (const [node, slot] of slots) {
      const along = (isLabelled ? column / 2 : 6) + node.depth * levelGap;
      const across = breadth / 2 + (slot - (leaves - 1) / 2) * slotGap;
      this.places.set(node, isSideways ? [along, across] : [across, along]);
    }
  }

  /** @param {Moment} moment */
  draw({ nodes, round, time, visited, frontier, path, ended, refuted }) {
    if (round !== this.round) this.layOut(nodes);
    this.round = round;
    const brush = new Brush(this.canvas, this.height);
    const guessColour = ended ? COLOURS.target : COLOURS.guess;
    const pathColour = refuted ? guessColour : ended ? COLOURS.solution : COLOURS.current;
    /** @type {Map<TreeNode, string>} */
    const colours = new Map(frontier.filter((node) => this.places.has(node)).map((node) => [node, COLOURS.frontier]));
    for (const node of visited) colours.set(node, node.backward ? COLOURS.backward : COLOURS.visited);
    for (const node of refuted ?? []) colours.set(node, COLOURS.solution);
    this.shown = [...colours.keys(), ...path];

    const edges = (/** @type {TreeNode[]} */ children) =>
      children.flatMap((node) => (node.parent ? [this.edge(node.parent, node)] : []));
    brush.lines(edges([...colours.keys()].filter(({ parent }) => parent && parent.expanded <= time)), COLOURS.edge, 1);
    for (const [node, colour] of colours) this.drawNode(brush, node, colour, COLOURS.ink);
    brush.lines(edges(path), pathColour, 2);
    for (const node of path) this.drawNode(brush, node, pathColour, COLOURS.card);
    const tip = path.at(-1);
    if (tip && !this.labelWidth) brush.dot(this.at(tip), 3.5, pathColour);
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

/**
 * Gives each leaf its own slot across the tree, and each parent the middle of its children's. In a
 * deep tree that would zigzag, so there a parent lines up with the child that leads furthest.
 * @param {TreeNode[]} order Each node before its children.
 * @param {boolean} isDeep
 */
function assignSlots(order, isDeep) {
  const leaves = order.filter((node, index) => order[index + 1]?.parent !== node);
  const laid = new Map(leaves.map((leaf, slot) => [leaf, { slot, reach: leaf.depth }]));
  for (const node of order.toReversed()) {
    const below = node.children.flatMap((child) => laid.get(child) ?? []);
    if (below.length === 0) continue;
    const furthest = below.reduce((best, other) => (other.reach > best.reach ? other : best));
    const middle = (below[0].slot + below[below.length - 1].slot) / 2;
    laid.set(node, isDeep ? furthest : { slot: middle, reach: furthest.reach });
  }
  return { slots: new Map([...laid].map(([node, { slot }]) => [node, slot])), leaves: leaves.length };
}
