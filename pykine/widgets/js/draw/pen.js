// Drawing on a canvas, in CSS pixels, so that text has one size on every screen.

import { clamp } from "../numbers.js";

const FAR = 1e5; // pixels: well out of sight, and still safe for a browser to draw

/** @typedef {{ width?: number, dashes?: number[], opacity?: number }} Stroke */

export class Pen {
  /**
   * Fits the canvas to its place on the screen, and clears it.
   * @param {HTMLCanvasElement} canvas
   * @param {Palette} colors
   */
  constructor(canvas, colors) {
    this.colors = colors;
    // A canvas that is not yet shown has no size.
    this.width = Math.max(canvas.clientWidth, 200);
    this.height = Math.max(canvas.clientHeight, 100);
    this.isNarrow = this.width < 560;
    this.fontSize = this.isNarrow ? 12 : 15;
    const [width, height] = [this.width, this.height].map((n) => Math.round(n * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.setTransform(width / this.width, 0, 0, height / this.height, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
    this.context.lineCap = this.context.lineJoin = "round";
  }

  /** @param {Point[]} points A point that is not a number breaks the line. */
  trace(points) {
    this.context.beginPath();
    let joined = false;
    for (const [x, y] of points) {
      const known = !Number.isNaN(x + y);
      if (known)
        this.context[joined ? "lineTo" : "moveTo"](clamp(x, -FAR, FAR), clamp(y, -FAR, FAR));
      joined = known;
    }
  }

  /**
   * @param {Point[]} points
   * @param {string} color
   * @param {Stroke} look
   */
  line(points, color, look = {}) {
    this.trace(points);
    this.stroke(color, look);
  }

  /** @type {(y: number, from: number, to: number, color: string, look?: Stroke) => void} */
  horizontal(y, from, to, color, look) {
    this.line(
      [from, to].map((x) => [x, y]),
      color,
      look,
    );
  }

  /** @type {(x: number, from: number, to: number, color: string, look?: Stroke) => void} */
  vertical(x, from, to, color, look) {
    this.line(
      [from, to].map((y) => [x, y]),
      color,
      look,
    );
  }

  /**
   * @param {string} color
   * @param {Stroke} look
   */
  stroke(color, { width = 2.5, dashes = [], opacity = 1 }) {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width, globalAlpha: opacity });
    this.context.setLineDash(dashes);
    this.context.stroke();
  }

  /** @param {string | CanvasGradient} color */
  fill(color, opacity = 1) {
    Object.assign(this.context, { fillStyle: color, globalAlpha: opacity });
    this.context.fill();
  }

  /**
   * @param {Point[]} points
   * @param {string | CanvasGradient} color
   */
  shape(points, color, opacity = 1) {
    this.trace(points);
    this.fill(color, opacity);
  }

  /**
   * @param {Point} corner
   * @param {Point} opposite
   * @param {string | CanvasGradient} color
   */
  rectangle(corner, opposite, color, opacity = 1) {
    this.shape(
      [corner, [opposite[0], corner[1]], opposite, [corner[0], opposite[1]]],
      color,
      opacity,
    );
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {string} color
   */
  dot([x, y], radius, color, opacity = 1) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.fill(color, opacity);
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {string} color
   * @param {Stroke} look
   * @param {Point} angles Clockwise from the right, in radians.
   */
  arc([x, y], radius, color, look = {}, angles = [0, 2 * Math.PI]) {
    this.context.beginPath();
    this.context.arc(x, y, radius, Math.min(...angles), Math.max(...angles));
    this.stroke(color, look);
  }

  /**
   * @param {Point} tail
   * @param {Point} size Rightward and upward. The head's tip is exactly there.
   * @param {string} color
   */
  arrow([x, y], [right, up], color, width = 4, opacity = 1) {
    const length = Math.hypot(right, up);
    if (!(length >= 1)) return;
    const head = Math.min(3.2 * width, length);
    const [neck, wing, half] = [length - head, Math.max(0.55 * head, width / 2), width / 2];
    /** @type {(along: number, across: number) => Point} */
    const at = (along, across) => [
      x + (along * right + across * up) / length,
      y - (along * up - across * right) / length,
    ];
    /** @type {(side: number) => Point[]} */
    const edge = (side) => [at(0, side * half), at(neck, side * half), at(neck, side * wing)];
    this.shape([...edge(1), at(length, 0), ...edge(-1).reverse()], color, opacity);
  }

  /**
   * Writes text around a point, shifted if need be to stay in sight.
   * @param {string} text
   * @param {Point} point
   * @param {{ align?: number, size?: number, color?: string, bold?: boolean, halo?: boolean }} look
   *   `align` is the share of the text that lies left of the point.
   * @returns {number} Its width.
   */
  text(text, [x, y], look = {}) {
    const { align = 0.5, size = this.fontSize, color = this.colors.ink, bold, halo } = look;
    const { context } = this;
    const font = `${bold ? 600 : 400} ${size}px system-ui, sans-serif`;
    Object.assign(context, { font, textBaseline: "middle", fillStyle: color, globalAlpha: 1 });
    const { width } = context.measureText(text);
    const left = clamp(x - align * width, 2, this.width - width - 2);
    const middle = clamp(y, 0.6 * size, this.height - 0.6 * size);
    if (halo) {
      Object.assign(context, { strokeStyle: this.colors.paper, lineWidth: 4, globalAlpha: 0.75 });
      context.setLineDash([]);
      context.strokeText(text, left, middle);
      context.globalAlpha = 1;
    }
    context.fillText(text, left, middle);
    return width;
  }

  /** @param {number} horizon The sky is palest at this y. */
  sky(horizon) {
    const shades = this.context.createLinearGradient(0, 0, 0, Math.max(horizon, 1));
    shades.addColorStop(0, this.colors.skyTop);
    shades.addColorStop(1, this.colors.skyLow);
    this.rectangle([0, 0], [this.width, this.height], shades);
  }

  /**
   * @param {Box} box
   * @param {() => void} draw What falls outside the box is left out.
   */
  within({ left, top, width, height }, draw) {
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, top, width, height);
    this.context.clip();
    draw();
    this.context.restore();
  }
}
