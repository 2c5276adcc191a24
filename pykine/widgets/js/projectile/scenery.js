// What stands still in the projectile's picture: the land, the cannon and the target.

import { ticks } from "../draw/chart.js";
import { brief, toRadians } from "../numbers.js";
import { slopeOf, targetOf } from "./target.js";

/** @typedef {import("./camera.js").Camera} Camera */

/** @type {(pen: Pen) => number} In pixels. */
const barrelLength = (pen) => (pen.isNarrow ? 40 : 52);

/** @type {(from: Point, degrees: number, length: number) => Point} */
function toward([x, y], degrees, length) {
  return [x + length * Math.cos(toRadians(degrees)), y - length * Math.sin(toRadians(degrees))];
}

/** @type {(pen: Pen, camera: Camera, now: Values) => void} */
export function drawLand(pen, camera, now) {
  const { colors } = pen;
  const [left, top] = camera.place([0, 0]);
  const [right, bottom] = camera.place([pen.width, pen.height]);
  const ground = [left, right].map((x) => camera.pixel(x, slopeOf(now) * x));
  pen.sky(camera.pixel(0, 0)[1]);
  const below = Math.max(pen.height, ground[0][1], ground[1][1]);
  pen.shape([...ground, [pen.width, below], [0, below]], colors.earth);
  pen.line(
    ground.map(([x, y]) => [x, y + 3]),
    colors.grass,
    { width: 6 },
  );

  // The grid is square: both axes have the same step.
  const gap = 5 * pen.fontSize;
  const xs = ticks([left, right], pen.width / gap);
  const step = xs.length > 1 ? xs[1] - xs[0] : right - left;
  const look = { color: colors.faint, size: pen.fontSize - 1 };
  for (const x of xs) {
    const [at] = camera.pixel(x, 0);
    pen.vertical(at, 0, pen.height - 22, colors.grid, { width: 1 });
    if (at > 24 && at < pen.width - 24) pen.text(`${brief(x)} m`, [at, pen.height - 11], look);
  }
  for (let row = Math.ceil(bottom / step); row * step < top; row++) {
    const [, at] = camera.pixel(0, row * step);
    if (at > pen.height - 24) continue;
    pen.horizontal(at, 0, pen.width, colors.grid, { width: 1 });
    if (at > 18) pen.text(`${brief(row * step)} m`, [5, at - 9], { ...look, align: 0 });
  }
}

/** @type {(pen: Pen, wind: number) => void} */
export function drawWind(pen, wind) {
  if (!wind) return;
  const name = `wind ${brief(Math.abs(wind))} m/s`;
  const look = { align: 0, color: pen.colors.faint, halo: true };
  pen.text(wind > 0 ? `${name} →` : `← ${name}`, [4.2 * pen.fontSize, 1.1 * pen.fontSize], look);
}

/**
 * The ball starts from the cannon's axle.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Values} now
 * @returns {{ axle: Point, muzzle: Point }}
 */
export function drawCannon(pen, camera, now) {
  const { metal, stone, paper, faint } = pen.colors;
  const [axle, foot, length] = [camera.pixel(0, now.height), camera.pixel(0, 0), barrelLength(pen)];
  const wheel = 0.27 * length;
  if (now.height > 0) {
    const half = 0.8 * wheel;
    pen.rectangle([axle[0] - half, axle[1]], [foot[0] + half, foot[1] + 6], stone);
    for (let y = foot[1] - 8; y > Math.max(axle[1] + wheel, 0); y -= 12) {
      pen.horizontal(y, foot[0] - half, foot[0] + half, paper, { width: 1, opacity: 0.4 });
    }
  }
  const reach = length + 16;
  pen.line([axle, toward(axle, 0, reach + 8)], faint, { width: 1, dashes: [3, 4] });
  pen.arc(axle, reach, faint, { width: 1.5 }, [0, -toRadians(now.angle)]);
  // Where the angle has no room for its label, that stands across the level line from the barrel.
  const isCrowded = pen.isNarrow || Math.abs(now.angle) < 24;
  const across = now.angle < 0 ? 22 : -22;
  const label = isCrowded
    ? toward(axle, across, 0.7 * reach)
    : toward(axle, now.angle / 2, reach + 6);
  pen.text(`${brief(now.angle, 4)}°`, label, { align: 0, halo: true });

  /** @type {(along: number, across: number) => Point} */
  const at = (along, across) =>
    toward(toward(axle, now.angle, along * length), now.angle + 90, across * length);
  pen.dot(at(-0.2, 0), 0.22 * length, metal);
  pen.shape([at(-0.2, 0.22), at(0.95, 0.15), at(0.95, -0.15), at(-0.2, -0.22)], metal);
  pen.line([at(0.94, 0.16), at(0.94, -0.16)], metal, { width: 0.13 * length });
  pen.line([at(0.3, 0.1), at(0.8, 0.07)], paper, { width: 2, opacity: 0.35 });
  pen.dot(axle, wheel, "#8a5a2b");
  pen.dot(axle, wheel - 3.5, "#d9b27c");
  for (const spoke of [0, 45, 90, 135]) {
    pen.line([toward(axle, spoke, wheel - 3), toward(axle, spoke, 3 - wheel)], "#8a5a2b", {
      width: 1.5,
    });
  }
  return { axle, muzzle: at(1, 0) };
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Values} now
 * @param {string} verdict
 * @returns {Point} Its centre.
 */
export function drawTarget(pen, camera, now, verdict) {
  const [x, y] = targetOf(now);
  const [centre, radius] = [camera.pixel(x, y), pen.isNarrow ? 10 : 13];
  const color = verdict === "hit" ? pen.colors.green : pen.colors.red;
  if (now.target_y)
    pen.line([centre, camera.pixel(x, y - now.target_y)], pen.colors.stone, { width: 3 });
  for (const ring of [3, 2, 1]) pen.dot(centre, (radius * ring) / 3, ring % 2 ? color : "#ffffff");
  const label = /** @type {Point} */ ([
    centre[0],
    centre[1] + (radius + 11) * (now.target_y ? -1 : 1),
  ]);
  const [axleX, axleY] = camera.pixel(0, now.height);
  const isByTheCannon = Math.hypot(centre[0] - axleX, centre[1] - axleY) < 2 * barrelLength(pen);
  if (!isByTheCannon)
    pen.text(verdict === "hit" ? "Hit!" : verdict, label, { bold: true, halo: true });
  return centre;
}
