// A grid that each state fills in, with what the last step changed.
/* exported CellsView */
"use strict";

/** With more candidates than this in the puzzle, each no longer has its own spot in a cell. */
const MOST_SPOTS = 16;

/**
 * @typedef {object} Marks What stands out in a grid.
 * @property {Map<number, string>} [grounds] The colours of some cells.
 * @property {Map<number, string>} [outlines] The colours of lines round some.
 * @property {Map<number, number>} [badges] The number of the guess that was made in some.
 * @property {boolean} [isSolved]
 */

class CellsView {
  /** @param {HTMLCanvasElement} canvas @param {Picture} picture */
  constructor(canvas, picture) {
    this.canvas = canvas;
    this.picture = picture;
    const candidates = picture.contents.flatMap(([kind, text]) => (kind === "candidates" ? [...text] : []));
    this.alphabet = [...new Set(candidates)].sort();
    this.side = this.left = 0;
  }

  fit() {
    const { width, height } = this.picture;
    const room = this.canvas.clientWidth - 4;
    this.side = Math.min(room / width, (TALLEST_PICTURE + 40) / height, 76);
    this.left = 2 + (room - this.side * width) / 2;
  }

  /** @param {number} cell @returns {Point} */
  corner(cell) {
    const { width } = this.picture;
    return [this.left + (cell % width) * this.side, 2 + Math.floor(cell / width) * this.side];
  }

  /** What the cells hold after these changes. @param {{look: number[]}[]} path */
  contents(path) {
    const { width, height, contents } = this.picture;
    /** @type {Contents[]} */
    const cells = Array(width * height).fill(contents[0]);
    for (const { look } of path) {
      for (let index = 0; index < look.length; index += 2) cells[look[index]] = contents[look[index + 1]];
    }
    return cells;
  }

  /** The cells before and after the last step of `path`. @param {{look: number[]}[]} path */
  lastStep(path) {
    return [this.contents(path.length > 1 ? path.slice(0, -1) : path), this.contents(path)];
  }

  /** Says what the last step of `path` changed. @param {TreeNode[]} path */
  describe(path) {
    const [before, after] = this.lastStep(path);
    let [filled, struck] = [0, 0];
    after.forEach((cell, index) => {
      if (cell !== before[index] && cell[0] === "filled") filled++;
      struck += lostCandidates(before[index], cell).length;
    });
    const changes = [filled && `${plural(filled, "cell")} filled`, struck && `${plural(struck, "candidate")} ruled out`];
    return changes.filter(Boolean).join(", ");
  }

  /** @param {Moment} moment */
  draw({ path, ended, nodes }) {
    const [before, after] = this.lastStep(path.length > 0 ? path : nodes.slice(0, 1));
    this.paint(before, after, { isSolved: ended && path.length > 0 });
  }

  /** Draws `after`, and shows how it differs from `before`. @param {Contents[]} before @param {Contents[]} after @param {Marks} marks */
  paint(before, after, { grounds, outlines, badges, isSolved }) {
    const { width, height, chess, walls, boxes } = this.picture;
    const brush = new Brush(this.canvas, Math.ceil(this.side * height) + 4);
    after.forEach((cell, index) => {
      const [kind, text] = cell;
      const [x, y] = this.corner(index);
      let ground = kind === "given" ? COLOURS.given : COLOURS.card;
      if (kind === "filled" && isSolved) ground = COLOURS.solved;
      else if (kind === "filled" && cell !== before[index]) ground = COLOURS.changed;
      if (kind === "filled" && this.side < 7 && text.trim()) ground = COLOURS.visited;
      brush.box([x, y], [this.side, this.side], walls[index] === "9" ? COLOURS.wall : (grounds?.get(index) ?? ground));
      if (chess && ((index % width) + Math.floor(index / width)) % 2) {
        brush.box([x, y], [this.side, this.side], `${COLOURS.faint}28`);
      }
      if (this.side < 7 || walls[index] === "9") return;
      if (kind === "candidates" || kind === "empty") {
        this.drawCandidates(brush, [x, y], [...text], isSolved ? [] : lostCandidates(before[index], cell));
      } else if (text) {
        brush.font(this.side * (this.side < 24 ? 0.7 : 0.52), true);
        const ink = kind === "given" ? COLOURS.ink : COLOURS.current;
        brush.text(text, [x + this.side / 2, y + this.side / 2], ink, this.side * 0.85);
      }
    });
    if (this.side >= 7) this.rule(brush, [1, 1], COLOURS.rule, 1);
    this.rule(brush, boxes ?? [width, height], COLOURS.wall, 2);
    for (const [index, colour] of outlines ?? []) brush.outline(this.corner(index), this.side, colour);
    for (const [index, number] of this.side >= 24 ? (badges ?? []) : []) {
      const [[x, y], radius] = [this.corner(index), Math.min(8, this.side / 5)];
      const centre = /** @type {Point} */ ([x + this.side - radius * 0.75, y + radius * 0.75]);
      brush.dot(centre, radius, COLOURS.guess);
      brush.font(radius * 1.35, true);
      brush.text(String(number), centre, COLOURS.card, radius * 1.7);
    }
  }

  /** @param {Brush} brush @param {Point} corner @param {string[]} kept @param {string[]} lost */
  drawCandidates(brush, [x, y], kept, lost) {
    const letters = [...kept, ...lost].sort();
    if (letters.length === 0) return;
    const spots = this.alphabet.length <= MOST_SPOTS ? this.alphabet : letters;
    const columns = Math.ceil(Math.sqrt(spots.length));
    const rows = Math.ceil(spots.length / columns);
    const pitch = Math.min((this.side * 0.9) / columns, 19);
    brush.font(pitch * 0.85);
    for (const letter of letters) {
      const spot = spots.indexOf(letter);
      const across = x + this.side / 2 + ((spot % columns) - (columns - 1) / 2) * pitch;
      const down = y + this.side / 2 + (Math.floor(spot / columns) - (rows - 1) / 2) * pitch;
      const isLost = lost.includes(letter);
      if (isLost) brush.dot([across, down], pitch * 0.52, COLOURS.refuted);
      brush.text(letter, [across, down], isLost ? COLOURS.solution : COLOURS.faint);
      const reach = pitch * 0.34;
      if (isLost) brush.lines([[[across - reach, down + reach], [across + reach, down - reach]]], COLOURS.solution, 1);
    }
  }

  /** Draws a line round each block. @param {Brush} brush @param {Point} block @param {string} colour @param {number} weight */
  rule(brush, [columns, rows], colour, weight) {
    const { width, height } = this.picture;
    const [left, top] = [this.left - weight / 2, 2 - weight / 2];
    for (let column = 0; column < width + columns; column += columns) {
      brush.box([left + Math.min(column, width) * this.side, top], [weight, height * this.side + weight], colour);
    }
    for (let row = 0; row < height + rows; row += rows) {
      brush.box([left, top + Math.min(row, height) * this.side], [width * this.side + weight, weight], colour);
    }
  }
}

/** The candidates that a cell has lost, unless it is now filled. @param {Contents} before @param {Contents} after */
function lostCandidates(before, after) {
  const areOpen = before !== after && before[0] === "candidates" && ["candidates", "empty"].includes(after[0]);
  return areOpen ? [...before[1]].filter((letter) => !after[1].includes(letter)) : [];
}
