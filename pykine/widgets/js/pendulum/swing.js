// A rope's swing from the engine, and what to say of its status.

import { STATUS } from "../engine.js";
import { Refusal } from "../settings.js";

// As in csrc/kine/rope.h.
const [TOO_LARGE, TOO_SMALL, DOUBTFUL] = [STATUS.ofFeatures, STATUS.ofFeatures + 1, 64];
const DOUBTS = [
  "Rounding changes gravity by over 1%. Use more bits.",
  "Rounding changes the stiffness by over 1%. Use more bits.",
  "The kick rounds to zero. Use more bits.",
  "One pull is over a hundredth of the length, so the bob shakes. Use a longer rope.",
  "With a stiffness over 4, the rope gains energy without bound.",
  "The bob stayed outside the circle after 256 pulls in a frame, so the rope stretched.",
];

/**
 * @param {Context} context
 * @param {Values} now
 * @param {string} arithmetic
 * @returns {Columns} With the `angle` in degrees, and the energy `kept`, in per cent.
 */
export function swing({ engine, settings, facts }, now, arithmetic) {
  /** @type {(name: string, option: string) => number} */
  const code = (name, option) => settings.described[name].options.indexOf(option);
  const rope = {
    ...now,
    scheme: code("scheme", now.scheme),
    arithmetic: code("arithmetic", arithmetic),
    rounding: code("rounding", now.rounding),
    pull: now.scheme === "pullback" ? facts.pull : 0,
    stiffness: now.scheme === "spring" ? now.stiffness : 0,
    "velocity[0]": 0,
    "velocity[1]": 0,
    dt: 1,
    degrees: true,
  };
  const run = engine.run("rope_swing", rope, now.frames + 1);
  if (run.status[0] === TOO_LARGE) {
    throw new Refusal(
      "32 bits cannot hold this rope. Use fewer fractional bits, or a shorter rope.",
    );
  }
  if (run.status[0] === TOO_SMALL) {
    throw new Refusal(
      "Gravity, the pull or the stiffness rounds to zero. Use more fractional bits.",
    );
  }
  const { angle } = engine.run("rope_angle", { ...run, degrees: true });
  return { ...run, angle, kept: run.energy.map((each) => (100 * each) / run.energy[0]) };
}

/** @param {Columns} run */
export function warnings({ status: [status] }) {
  if (status === STATUS.diverged) return ["The numbers overflowed during the run. Use fewer bits."];
  return status >= DOUBTFUL ? DOUBTS.filter((_, bit) => status & (1 << bit)) : [];
}
