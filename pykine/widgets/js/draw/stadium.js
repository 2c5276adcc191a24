// A running track from the side, with a camera. Lengths are in metres, with y up.

import { brief, clamp } from "../numbers.js";
import { ticks } from "./chart.js";

export class Stadium {
  /**
   * Draws the sky, the stands and the track.
   * @param {Pen} pen
   * @param {Box} box
   * @param {number} left The x at the left edge.
   * @param {number} span How much of the track shows.
   */
  constructor(pen, box, left, span) {
    this.pen = pen;
    this.box = box;
    this.left = left;
    this.right = left + span;
    this.scale = box.width / span;
    this.depth = clamp(0.07 * box.height, 14, 34); // of the track, in pixels
    this.ground = box.top + box.height - this.depth - 2.2 * pen.fontSize;
    /** @type {(x: number, y: number) => Point} */
    this.pixel = (x, y) => [box.left + (x - left) * this.scale, this.ground - y * this.scale];

    pen.sky(this.ground);
    this.drawClouds();
    this.drawStands();
    const { colors } = pen;
    pen.rectangle([0, this.ground - 0.8 * this.depth], [pen.width, pen.height], colors.grass);
    pen.rectangle([0, this.ground + this.depth + 4], [pen.width, pen.height], colors.earth);
    this.strip(this.left, this.right, colors.track);
    for (const y of [this.ground - 0.4 * this.depth, this.ground + this.depth]) {
      pen.horizontal(y, 0, pen.width, "#ffffff", { width: 1.5, opacity: 0.8 });
    }
  }

  /**
   * How many metres of track a box must show, to have room for this height too.
   * @type {(box: Box, height: number) => number}
   */
  static spanFor(box, height) {
    return (height * box.width) / Math.max(box.height - 70, 30);
  }

  drawClouds() {
    const { pen } = this;
    const [size, shift] = [0.035 * pen.width, 0.04 * this.left * this.scale];
    if (this.ground < 9 * size) return; // they would crowd the picture
    const gap = 9 * size;
    for (let cloud = Math.floor(shift / gap) - 1; gap * cloud - shift < pen.width; cloud++) {
      const x = (9 * cloud + 3) * size - shift;
      const y = this.ground * (0.36 + 0.09 * Math.sin(2.4 * cloud));
      pen.horizontal(y, x, x + 3 * size, pen.colors.cloud, { width: size });
      pen.dot([x + 1.1 * size, y - 0.45 * size], 0.8 * size, pen.colors.cloud);
      pen.dot([x + 2.1 * size, y - 0.3 * size], 0.6 * size, pen.colors.cloud);
    }
  }

  /** They pass more slowly than the track, being farther off. */
  drawStands() {
    const { pen, ground, depth } = this;
    const { colors } = pen;
    const seat = clamp(0.035 * this.box.height, 9, 16);
    const foot = ground - 0.8 * depth;
    const top = foot - 7 * seat;
    pen.rectangle([0, top], [pen.width, foot], colors.stands, 0.6);
    pen.rectangle([0, top - 4], [pen.width, top], colors.stone, 0.7);
    const shirts = [colors.blue, colors.orange, colors.faint, colors.purple, colors.green];
    const shift = (0.3 * this.left * this.scale) / seat;
    for (let column = Math.floor(shift) - 1; column < shift + pen.width / seat + 1; column++) {
      if (column % 14 === 0) continue; // an aisle
      for (let row = 0; row < 4; row++) {
        const pick = Math.floor(Math.abs(Math.sin(12.99 * column + 78.23 * row)) * 1e4) % 7;
        const x = (column - shift + 0.3 * (row % 2)) * seat;
        if (pick < 5) pen.dot([x, top + (row + 0.9) * seat], 0.3 * seat, shirts[pick], 0.2);
      }
    }
    pen.rectangle([0, foot - 2.2 * seat], [pen.width, foot], colors.stands);
  }

  /** @type {(from: number, to: number, color: string, opacity?: number) => void} */
  strip(from, to, color, opacity = 1) {
    const [[start], [end]] = [this.pixel(from, 0), this.pixel(to, 0)];
    const corner = /** @type {Point} */ ([start, this.ground - 0.4 * this.depth]);
    this.pen.rectangle(
      corner,
      [Math.max(end, start + 2), this.ground + this.depth],
      color,
      opacity,
    );
  }

  /** Writes distances under the track. They show the speed, too. */
  ruler() {
    const { pen } = this;
    const y = this.ground + this.depth + 4;
    for (const x of ticks([this.left, this.right], this.box.width / (4.2 * pen.fontSize))) {
      const [at] = this.pixel(x, 0);
      pen.vertical(at, y, y + 5, pen.colors.faint, { width: 1.5 });
      const fits = at > this.box.left + 22 && at < this.box.left + this.box.width - 22;
      if (fits) pen.text(`${brief(x)} m`, [at, y + 7 + 0.6 * pen.fontSize]);
    }
  }

  /**
   * Draws the box that the engine tests, as a striped hurdle.
   * @type {(x: number, height: number, thickness: number, color: string) => void}
   */
  hurdle(x, height, thickness, color) {
    const { pen } = this;
    const half = Math.max(thickness / 2, 2 / this.scale);
    pen.line([this.pixel(x - 0.55, 0), this.pixel(x, 0)], color, { width: 3 });
    pen.rectangle(this.pixel(x - half, 0), this.pixel(x + half, height), color);
    const inner = half - 1 / this.scale;
    for (const share of [0.62, 0.82]) {
      const corner = this.pixel(x - inner, share * height);
      pen.rectangle(corner, this.pixel(x + inner, (share + 0.1) * height), pen.colors.paper);
    }
  }

  /** @type {(x: number, y: number) => void} */
  shadow(x, y) {
    const half = 0.35 / (1 + 0.4 * Math.max(y, 0));
    const ends = [this.pixel(x - half, 0), this.pixel(x + half, 0)];
    this.pen.line(ends, "#000000", { width: 5, opacity: 0.22 });
  }

  /** @type {(row: number, label: string, share: number, color: string) => void} */
  gauge(row, label, share, color) {
    const { pen } = this;
    const [y, length] = [(row + 2) * 1.7 * pen.fontSize + 4, 10 * pen.fontSize];
    pen.horizontal(y, 20, 20 + length, pen.colors.grid, { width: 12 });
    const filled = length * Math.min(share, 1);
    if (filled > 0) pen.horizontal(y, 20, 20 + filled, color, { width: 12 });
    pen.text(label, [length + 34, y], { align: 0, halo: true });
  }

  /** @type {(left: string, right: string) => void} */
  headings(left, right) {
    const { pen } = this;
    const look = { size: 1.25 * pen.fontSize, bold: true };
    pen.text(left, [14, 1.5 * pen.fontSize], { ...look, align: 0 });
    pen.text(right, [pen.width - 14, 1.5 * pen.fontSize], { ...look, align: 1 });
  }
}
