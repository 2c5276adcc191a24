// An athlete. The pose is for show: the engine moves only a point or a box.

import { clamp } from "../numbers.js";

/**
 * Angles are in radians from straight down, positive toward the front. Each limb has two.
 * @typedef {{ lean: number, legs: [Point, Point], arms: [Point, Point] }} Pose
 */

export const BODY_HEIGHT = 1.8; // m
const [THIGH, SHIN, TRUNK, UPPER_ARM, FOREARM] = [0.46, 0.45, 0.54, 0.29, 0.27]; // m

/** @type {Record<string, Pose>} */
export const POSES = {
  hurdling: {
    lean: 0.6,
    legs: [
      [-0.9, -1.9],
      [1.45, 1.3],
    ],
    arms: [
      [1.4, 1.6],
      [-0.8, 0.3],
    ],
  },
  soaring: {
    lean: -0.1,
    legs: [
      [-0.35, -1.5],
      [1.2, -0.1],
    ],
    arms: [
      [2.4, 2.9],
      [-0.9, -0.2],
    ],
  },
  reaching: {
    lean: 0.55,
    legs: [
      [1.3, 1.0],
      [1.4, 1.15],
    ],
    arms: [
      [1.0, 1.3],
      [0.8, 1.1],
    ],
  },
  crouching: {
    lean: 0.6,
    legs: [
      [1.3, -0.4],
      [1.4, -0.3],
    ],
    arms: [
      [1.0, 1.4],
      [0.8, 1.2],
    ],
  },
};

/**
 * @param {number} x How far the athlete has come, in m.
 * @param {number} effort From 0, which is standing, to 1.
 * @returns {Pose}
 */
export function running(x, effort) {
  /** @type {(turn: number) => Point} */
  const leg = (turn) => {
    const thigh =
      effort * (0.25 + 0.75 * Math.sin(turn)) + 0.08 * (1 - effort) * Math.cos(turn - 1.7 * x);
    return [thigh, thigh - effort * (0.95 + 0.8 * Math.cos(turn + 0.5))];
  };
  /** @type {(turn: number) => Point} */
  const arm = (turn) => {
    const upper = -0.1 - 0.85 * effort * Math.sin(turn);
    return [upper, upper + 0.4 + 1.1 * effort];
  };
  const [far, near] = [1.7 * x, 1.7 * x + Math.PI];
  return { lean: 0.2 * effort, legs: [leg(far), leg(near)], arms: [arm(far), arm(near)] };
}

/** @type {(from: Pose, to: Pose, share: number) => Pose} */
export function between(from, to, share) {
  /** @type {(a: number, b: number) => number} */
  const mix = (a, b) => a + clamp(share, 0, 1) * (b - a);
  /** @type {(a: Point[], b: Point[]) => [Point, Point]} */
  const limbs = (a, b) => [
    [mix(a[0][0], b[0][0]), mix(a[0][1], b[0][1])],
    [mix(a[1][0], b[1][0]), mix(a[1][1], b[1][1])],
  ];
  const lean = mix(from.lean, to.lean);
  return { lean, legs: limbs(from.legs, to.legs), arms: limbs(from.arms, to.arms) };
}

/** @type {(from: Point, length: number, angle: number) => Point} */
const reach = ([x, y], length, angle) => [
  x + length * Math.sin(angle),
  y - length * Math.cos(angle),
];

/**
 * @param {Pen} pen
 * @param {Point} foot The pixel under the hips, level with the lowest point of the legs.
 * @param {number} scale Pixels per metre.
 * @param {Pose} pose
 * @param {string} color Of the vest.
 * @param {boolean} byToe Whether `foot` is at the foremost toe instead.
 */
export function drawAthlete(pen, foot, scale, { lean, legs, arms }, color, byToe = false) {
  const hip = /** @type {Point} */ ([0, 0]);
  const joints = legs.map(([thigh, shin]) => {
    const knee = reach(hip, THIGH, thigh);
    const ankle = reach(knee, SHIN, shin);
    return [knee, ankle, reach(ankle, 0.15, shin + 1.45)];
  });
  const lowest = Math.min(...joints.flat().map(([, y]) => y)) - 0.05;
  const front = byToe ? Math.max(...joints.flat().map(([x]) => x)) + 0.04 : 0;
  /** @type {(point: Point) => Point} */
  const pixel = ([x, y]) => [foot[0] + scale * (x - front), foot[1] - scale * (y - lowest)];
  /** @type {(points: Point[], thickness: number, paint: string) => void} */
  const limb = (points, thickness, paint) =>
    pen.line(points.map(pixel), paint, { width: Math.max(thickness * scale, 1.5) });

  const { skin, ink, metal } = pen.colors;
  const shoulder = reach(hip, TRUNK - 0.05, Math.PI - lean);
  const drawSide = (/** @type {number} */ side) => {
    const [knee, ankle, toe] = joints[side];
    limb([hip, knee], 0.15, skin);
    limb([knee, ankle], 0.105, skin);
    limb([hip, reach(hip, 0.2, legs[side][0])], 0.19, metal);
    limb([ankle, toe], 0.09, ink);
  };
  const drawArm = (/** @type {number} */ side) => {
    const elbow = reach(shoulder, UPPER_ARM, arms[side][0]);
    limb([shoulder, elbow, reach(elbow, FOREARM, arms[side][1])], 0.085, skin);
  };
  drawArm(0);
  drawSide(0);
  drawSide(1);
  const head = reach(hip, TRUNK + 0.19, Math.PI - lean);
  limb([shoulder, head], 0.09, skin);
  limb([reach(hip, 0.13, Math.PI - lean), shoulder], 0.25, color);
  pen.dot(pixel([head[0] - 0.015, head[1] + 0.02]), 0.12 * scale, "#33261d");
  pen.dot(pixel([head[0] + 0.015, head[1] - 0.01]), 0.105 * scale, skin);
  drawArm(1);
}
