// The colours and strokes that all pictures share.
/* exported COLOURS, Brush, visitedColour, wallsOf */
"use strict";

const COLOURS = {
  ink: "#1c2430",
  faint: "#6f7b8c",
  rule: "#dde2e9",
  lightSquare: "#fbfcfd",
  darkSquare: "#e4e8ee",
  wall: "#3b4555",
  visited: "#8ab8f0",
  backward: "#b9a3ec",
  frontier: "#fbc55b",
  current: "#1d4fa8",
  solution: "#dc2f48",
  target: "#17754a",
  given: "#edf0f4",
  changed: "#fde9b8",
  solved: "#e0f4e8",
};

/** @typedef {[number, number]} Point */

/** Draws on a canvas in the page's own pixels, however dense the screen's are. */
class Brush {
  /** Clears the canvas. @param {HTMLCanvasElement} canvas @param {number} height */
  constructor(canvas, height) {
    canvas.style.height = `${height}px`;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineJoin = this.context.lineCap = "round";
    this.context.textAlign = "center";
  }

  /**
   * A rectangle on whole pixels, so that neighbours leave no seam.
   * @param {Point} corner @param {Point} size @param {string} colour @param {number} [radius]
   */
  box([x, y], [width, height], colour, radius = 0) {
    const snap = (/** @type {number} */ at) => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const [left, top] = [snap(x), snap(y)];
    const [wide, tall] = [Math.max(1, snap(x + width) - left), Math.max(1, snap(y + height) - top)];
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.roundRect(left, top, wide, tall, radius);
    this.context.fill();
  }

  /** @param {Point[][]} lines @param {string} colour @param {number} width */
  lines(lines, colour, width) {
    this.context.beginPath();
    for (const points of lines) {
      points.forEach(([x, y], index) => (index ? this.context.lineTo(x, y) : this.context.moveTo(x, y)));
    }
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /** @param {Point} centre @param {number} radius @param {string} colour */
  dot([x, y], radius, colour) {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fill();
  }

  /** @param {number} size @param {boolean} [bold] */
  font(size, bold = false) {
    this.size = size;
    this.context.font = `${bold ? 600 : 400} ${size}px system-ui, "Liberation Sans", sans-serif`;
  }

  /** @param {string} text @param {Point} centre @param {string} colour @param {number} [room] */
  text(text, [x, y], colour, room) {
    this.context.fillStyle = colour;
    this.context.fillText(text, x, y + 0.35 * (this.size ?? 0), room);
  }
}

/** The earlier a node was expanded, the paler it is. @param {TreeNode} node @param {number} lateness 0 to 1 */
function visitedColour(node, lateness) {
  return `hsl(${node.backward ? "258 66%" : "213 77%"} ${87 - 17 * lateness}%)`;
}

/** The squares that are walls. @param {Picture} picture */
function wallsOf(picture) {
  const walls = [];
  let square = 0;
  for (const [index, length] of picture.walls.entries()) {
    const end = square + length;
    for (; index % 2 === 1 && square < end; square++) walls.push(square);
    square = end;
  }
  return walls;
}
