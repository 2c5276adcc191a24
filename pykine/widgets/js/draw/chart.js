// A pair of axes, with ticks, and curves on them.

import { brief, extent, roundUp } from "../numbers.js";

/** @typedef {{ label: string, range: Point, log?: boolean }} Axis */

const MOST_POINTS = 4000;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/**
 * Round numbers within a range, no more than about `most` of them.
 * @param {Point} range
 * @param {number} most
 */
export function ticks([low, high], most) {
  const step = roundUp((high - low) / Math.max(most, 3));
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => (first + i) * step);
}

/**
 * A range that holds all the numbers, with a share of it to spare at each end.
 * @param {number} spare
 * @param {Iterable<number>[]} lists
 * @returns {Point}
 */
export function around(spare, ...lists) {
  const [low, high] = extent(...lists);
  if (!(high - low > 1e-9)) return low <= high ? [low - 1, high + 1] : [0, 1];
  return [low - spare * (high - low), high + spare * (high - low)];
}

/**
 * Turns a path into pixels. Of a very long one, it keeps evenly spread points and the last.
 * @param {ArrayLike<number>} x
 * @param {ArrayLike<number>} y
 * @param {(x: number, y: number) => Point} pixel
 */
export function pixels(x, y, pixel, count = x.length) {
  const length = Math.min(count, MOST_POINTS);
  return Array.from({ length }, (_, i) => {
    const index = length === count ? i : Math.round((i * (count - 1)) / (length - 1));
    return pixel(x[index], y[index]);
  });
}

/**
 * Draws a frame loop's path, with a dot on each frame while they can be told apart.
 * @param {Pen} pen
 * @param {Point[]} points
 * @param {string} color
 * @param {number[]} dashes
 */
export function drawFrames(pen, points, color, dashes = []) {
  pen.line(points, color, { width: 2, dashes });
  if (points.length > pen.width / 8) return;
  for (const point of points) pen.dot(point, points.length > pen.width / 20 ? 2.5 : 3.5, color);
}

/**
 * Splits a canvas in two: side by side if it is wide, and else one over the other.
 * @param {Pen} pen
 * @param {number} share That of the first.
 * @returns {[Box, Box]}
 */
export function halves({ width, height }, share) {
  const whole = { left: 0, top: 0, width, height };
  const [size, start] = width > 1.3 * height ? ["width", "left"] : ["height", "top"];
  const all = size === "width" ? width : height;
  return [
    { ...whole, [size]: share * all },
    { ...whole, [start]: share * all, [size]: (1 - share) * all },
  ];
}

/** @type {(axis: Axis, most: number) => [number, string][]} */
function labelledTicks({ range, log }, most) {
  if (!log) return ticks(range, most).map((value) => [value, brief(value)]);
  const powers = ticks([Math.log10(range[0]), Math.log10(range[1])], most);
  return powers.filter(Number.isInteger).map((power) => {
    const raised = String(power).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
    return [10 ** power, `10${raised.replace("-", "⁻")}`];
  });
}

/** @type {(axis: Axis, value: number) => number} */
function shareOf({ range: [low, high], log }, value) {
  return log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

export class Chart {
  /**
   * Draws the axes.
   * @param {Pen} pen
   * @param {Box} room For the axes and their labels.
   * @param {Axis} x
   * @param {Axis} y
   */
  constructor(pen, room, x, y) {
    const em = pen.fontSize;
    const [left, top] = [room.left + 3.4 * em, room.top + 1.8 * em];
    const [right, bottom] = [room.left + room.width - em, room.top + room.height - 1.7 * em];
    this.pen = pen;
    this.box = { left, top, width: right - left, height: bottom - top };
    /** @type {(x: number, y: number) => Point} */
    this.pixel = (across, up) => [
      left + this.box.width * shareOf(x, across),
      bottom - this.box.height * shareOf(y, up),
    ];

    const { grid, faint } = pen.colors;
    const look = { color: faint, size: em - 1 };
    const taken = pen.text(x.label, [right, bottom + 0.9 * em], { align: 1, size: em - 1 });
    for (const [value, name] of labelledTicks(x, this.box.width / (4 * em))) {
      const [at] = this.pixel(value, y.range[0]);
      pen.vertical(at, top, bottom, grid, { width: 1 });
      const isClear = !taken || at + 0.35 * em * name.length < right - taken - 4;
      if (isClear) pen.text(name, [at, bottom + 0.9 * em], look);
    }
    for (const [value, name] of labelledTicks(y, this.box.height / (1.9 * em))) {
      const [, at] = this.pixel(x.range[0], value);
      pen.horizontal(at, left, right, grid, { width: 1 });
      pen.text(name, [left - 5, at], { ...look, align: 1 });
    }
    pen.line(
      [
        [left, top],
        [left, bottom],
        [right, bottom],
      ],
      faint,
      { width: 1 },
    );
    this.heading = left + pen.text(y.label, [left, top - 0.9 * em], { align: 0, bold: true });
  }

  /**
   * Names a curve, after the label of the y axis.
   * @param {string} name
   * @param {string} color
   */
  key(name, color) {
    const at = /** @type {Point} */ ([this.heading + 10, this.box.top - 0.9 * this.pen.fontSize]);
    this.heading = at[0] + this.pen.text(name, at, { align: 0, color, bold: true });
  }

  /**
   * @param {ArrayLike<number>} x
   * @param {ArrayLike<number>} y
   * @param {string} color
   * @param {import("./pen.js").Stroke} look
   */
  line(x, y, color, look = {}, count = x.length) {
    this.clipped(() => this.pen.line(pixels(x, y, this.pixel, count), color, look));
  }

  /** @type {(x: number, y: number, radius: number, color: string) => void} */
  dot(x, y, radius, color) {
    this.clipped(() => this.pen.dot(this.pixel(x, y), radius, color), radius);
  }

  /** @param {number} x Marked by a dashed line. */
  cursor(x) {
    const [[at], { top, height }] = [this.pixel(x, 1), this.box];
    const look = { width: 1.5, dashes: [4, 5] };
    this.pen.vertical(at, top, top + height, this.pen.colors.faint, look);
  }

  /** @param {() => void} draw */
  clipped(draw, spare = 1) {
    const { left, top, width, height } = this.box;
    const grown = { width: width + 2 * spare, height: height + 2 * spare };
    this.pen.within({ left: left - spare, top: top - spare, ...grown }, draw);
  }
}
