// The colours and strokes that all pictures share.
/* exported COLOURS, Brush, loadColours, visitedColour */
"use strict";

/** Each is the CSS variable of its name, so the style sheet decides between light and dark. */
const COLOURS = {
  ink: "",
  faint: "",
  rule: "",
  card: "",
  square: "",
  chequer: "",
  wall: "",
  edge: "",
  visited: "",
  backward: "",
  frontier: "",
  current: "",
  solution: "",
  target: "",
  given: "",
  changed: "",
  solved: "",
  guess: "",
  guessed: "",
  refuted: "",
};

function loadColours() {
  const style = getComputedStyle(document.documentElement);
  for (const name of Object.keys(COLOURS)) Object.assign(COLOURS, { [name]: style.getPropertyValue(`--${name}`) });
}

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

  /** A line just inside a square. @param {Point} corner @param {number} side @param {string} colour */
  outline([x, y], side, colour) {
    const width = Math.min(3, Math.max(1.5, side / 14));
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.strokeRect(x + width / 2, y + width / 2, side - width, side - width);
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

/** The earlier a node was expanded, the fainter it is. @param {TreeNode} node @param {number} lateness 0 to 1 */
function visitedColour(node, lateness) {
  const channel = (/** @type {string} */ hex, /** @type {number} */ at) => parseInt(hex.slice(at, at + 2), 16);
  const [colour, share] = [node.backward ? COLOURS.backward : COLOURS.visited, 0.45 + 0.55 * lateness];
  const mixed = [1, 3, 5].map((at) => share * channel(colour, at) + (1 - share) * channel(COLOURS.square, at));
  return `rgb(${mixed.join(" ")})`;
}
