// A board on which each state is a square.
/* exported BoardView */
"use strict";

const TALLEST_PICTURE = 480;
/** The pixels around a board, which leave room for a target on its edge. */
const RIM = 7;
/** On squares of fewer pixels than this, walls are shaded by their density. */
const SMALLEST_SOLID_WALL = 3;
/** The shade of a pixel with the least trace of a wall, so that a thin wall still shows. */
const FAINTEST_WALL = 0.15;

class BoardView {
  /** @param {HTMLCanvasElement} canvas @param {Picture} picture @param {number[]} [outline] */
  constructor(canvas, picture, outline = []) {
    this.outline = outline;
    this.canvas = canvas;
    this.picture = picture;
    this.side = this.left = this.height = 0;
    /** The empty board, painted once for each width. */
    this.backdrop = new ImageData(1, 1);
  }

  /** @param {number} square @returns {Point} */
  corner(square) {
    const { width, height, chess } = this.picture;
    const row = Math.floor(square / width);
    return [this.left + (square % width) * this.side, RIM + (chess ? height - 1 - row : row) * this.side];
  }

  /** @param {number} square @returns {Point} */
  centre(square) {
    const [x, y] = this.corner(square);
    return [x + this.side / 2, y + this.side / 2];
  }

  fit() {
    const { width, height, top, chess, scale } = this.picture;
    const isChequered = chess && scale === 1;
    const margin = isChequered ? 10 + 7 * String(top + height).length : 0;
    const room = this.canvas.clientWidth - margin - 2 * RIM;
    this.side = Math.min(room / width, TALLEST_PICTURE / height, 64);
    this.left = margin + RIM + (room - this.side * width) / 2;
    this.height = Math.ceil(this.side * height) + RIM + (isChequered ? 18 : RIM);

    const brush = new Brush(this.canvas, this.height);
    const [wide, tall] = [this.side * width, this.side * height];
    brush.box([this.left - 1, RIM - 1], [wide + 2, tall + 2], COLOURS.rule);
    brush.box([this.left, RIM], [wide, tall], COLOURS.square);
    if (isChequered) this.chequer(brush, margin);
    if (scale > 1 || this.side * devicePixelRatio < SMALLEST_SOLID_WALL) {
      brush.context.drawImage(shadedWalls(this.picture, wide, tall), Math.round(this.left), RIM, wide, tall);
    } else {
      for (const { index } of this.picture.walls.matchAll(/9/g)) {
        brush.box(this.corner(index), [this.side, this.side], COLOURS.wall);
      }
    }
    this.backdrop = brush.context.getImageData(0, 0, this.canvas.width || 1, this.canvas.height);
  }

  /** Darkens every other square, and names the files and ranks. @param {Brush} brush @param {number} margin */
  chequer(brush, margin) {
    const { width, height, left, top } = this.picture;
    for (let square = 0; this.side >= 8 && square < width * height; square++) {
      if ((left + top + (square % width) + Math.floor(square / width)) % 2 === 0) {
        brush.box(this.corner(square), [this.side, this.side], COLOURS.chequer);
      }
    }
    brush.font(11);
    const fileRoom = 6 + 8 * fileName(left + width - 1).length;
    for (let column = 0; column < width; column += Math.ceil(fileRoom / this.side)) {
      brush.text(fileName(left + column), [this.centre(column)[0], this.height - 8], COLOURS.faint);
    }
    for (let row = 0; row < height; row += Math.ceil(16 / this.side)) {
      brush.text(String(top + row + 1), [this.left - margin / 2, this.centre(row * width)[1]], COLOURS.faint);
    }
  }

  /** @param {Moment} moment */
  draw({ visited, frontier, path, ended }) {
    const brush = new Brush(this.canvas, this.height);
    brush.context.putImageData(this.backdrop, 0, 0);
    /** @type {Map<number, string>} */
    const colours = new Map(frontier.map((node) => [node.look[0], COLOURS.frontier]));
    visited.forEach((node, index) => colours.set(node.look[0], visitedColour(node, index / visited.length)));
    colours.delete(-1);
    const inset = this.side >= 20 ? this.side * 0.09 : Number(this.side >= 7) / 2;
    const size = Math.max(1.5, this.side - 2 * inset);
    for (const [square, colour] of colours) {
      const [x, y] = this.corner(square);
      brush.box([x + inset, y + inset], [size, size], colour, inset * 1.5);
    }
    if (ended) brush.lines([this.outline.map((square) => this.centre(square))], COLOURS.solution, 1);
    for (const square of this.picture.targets) {
      const radius = Math.max(6, this.side * 0.42);
      brush.dot(this.centre(square), radius, COLOURS.target);
      brush.dot(this.centre(square), radius * 0.6, COLOURS.card);
    }
    this.drawPath(brush, path, ended ? COLOURS.solution : COLOURS.current);
  }

  /** Numbers the steps where there is room. @param {Brush} brush @param {TreeNode[]} path @param {string} colour */
  drawPath(brush, path, colour) {
    const points = path.filter((node) => node.look[0] >= 0).map((node) => this.centre(node.look[0]));
    const width = Math.min(3, Math.max(1.75, this.side / 5));
    brush.lines([points], `${COLOURS.card}b0`, width + 2);
    brush.lines([points], colour, width);
    brush.font(Math.min(13, this.side * 0.32), true);
    points.forEach((point, index) => {
      if (this.side >= 28) {
        brush.dot(point, this.side * 0.26, colour);
        brush.text(String(index), point, COLOURS.card, this.side * 0.46);
      } else if (index === 0 || index === points.length - 1) {
        brush.dot(point, Math.max(3.5, this.side * 0.26), colour);
      }
    });
  }
}

/**
 * The walls as an image in which each pixel is as opaque as the part of the board under it is walled.
 * @param {Picture} picture @param {number} wide @param {number} tall
 */
function shadedWalls({ width, height, walls, chess }, wide, tall) {
  const [across, down] = [wide, tall].map((length) => Math.max(1, Math.round(length * devicePixelRatio)));
  const image = new ImageData(across, down);
  const [columns, rows] = [overlaps(across, width), overlaps(down, height)];
  if (chess) rows.reverse();
  rows.forEach((underRow, y) => {
    columns.forEach((underColumn, x) => {
      let density = 0;
      for (const [row, high] of underRow) {
        for (const [column, broad] of underColumn) density += (high * broad * Number(walls[row * width + column] ?? 0)) / 9;
      }
      if (density > 1e-6) image.data[4 * (y * across + x) + 3] = 255 * (FAINTEST_WALL + (1 - FAINTEST_WALL) * density);
    });
  });
  const canvas = new OffscreenCanvas(across, down);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = COLOURS.wall;
  context.fillRect(0, 0, across, down);
  return canvas;
}

/**
 * For each pixel along one side: the squares under it, and the share of the pixel that each covers.
 * @param {number} pixels @param {number} squares
 */
function overlaps(pixels, squares) {
  const span = squares / pixels;
  return Array.from({ length: pixels }, (_, pixel) => {
    const [from, to] = [pixel * span, Math.min((pixel + 1) * span, squares)];
    const under = [];
    for (let square = Math.floor(from); square < to; square++) {
      under.push([square, (Math.min(to, square + 1) - Math.max(from, square)) / span]);
    }
    return under;
  });
}

/** a to z, then aa, ab and so on. @param {number} column @returns {string} */
function fileName(column) {
  const letter = String.fromCharCode(97 + (column % 26));
  return column < 26 ? letter : fileName(Math.floor(column / 26) - 1) + letter;
}
