// The hurdle race's picture. x is the runner's centre.

import { BODY_HEIGHT, between, drawAthlete, POSES, running } from "../draw/athlete.js";
import { Stadium } from "../draw/stadium.js";
import { fixed } from "../numbers.js";

/** @typedef {import("./race.js").Race} Race */

/** @type {(pen: Pen, race: Race) => void} */
export function drawScene(pen, race) {
  const { state, course, runner } = race;
  const { colors } = pen;
  // Between two of the race's frames it moves on, for a screen that has more of them.
  const x = state.x + (race.moving ? race.owed * state.vx : 0);
  const box = { left: 0, top: 0, width: pen.width, height: pen.height };
  const span = Math.max(pen.isNarrow ? 13 : 18, Stadium.spanFor(box, Math.max(state.y, 1.5) + 2));
  const stadium = new Stadium(pen, box, x - 0.17 * span, span);
  drawCourse(stadium, race);

  const color = state.hit_index >= 0 ? colors.red : colors.blue;
  const { pixel } = stadium;
  // The box is what the engine tests against a hurdle.
  const half = runner.body_width / 2;
  pen.rectangle(pixel(x - half, state.y), pixel(x + half, state.y + BODY_HEIGHT), color, 0.12);
  stadium.shadow(x, state.y);
  const pose = between(running(x, Math.min(state.vx / 4, 1)), POSES.hurdling, state.y / 0.5);
  drawAthlete(pen, pixel(x, state.y), stadium.scale, pose, color);

  const score = `${state.cleared} of ${course.positions.length} · ${fixed(state.time, 2)} s`;
  stadium.headings(`${race.auto ? "Auto-play" : "By hand"}, ${fixed(state.vx)} m/s`, score);
  const left = Math.max(course.length - state.x, 0);
  stadium.gauge(0, `${fixed(left, 0)} m to go`, state.x / course.length, colors.blue);
}

/** @type {(stadium: Stadium, race: Race) => void} */
function drawCourse(stadium, { course, zone, state, isInZone }) {
  const { pen, pixel } = stadium;
  const { colors } = pen;
  /** @type {(from: number, to: number) => boolean} */
  const shows = (from, to) => to > stadium.left && from < stadium.right;
  stadium.ruler();
  stadium.strip(-0.1, 0, "#ffffff");
  if (zone && shows(zone.start, zone.end)) {
    stadium.strip(zone.start, zone.end, colors.green);
    pen.rectangle(pixel(zone.start, 0), pixel(zone.end, 2), colors.green, isInZone ? 0.4 : 0.15);
    pen.text("take off here", pixel((zone.start + zone.end) / 2, 2.3), { bold: true, halo: true });
  }
  course.positions.forEach((/** @type {number} */ x, /** @type {number} */ index) => {
    if (!shows(x - course.thickness, x + course.thickness)) return;
    const color = index === state.hit_index ? colors.red : colors.ink;
    stadium.hurdle(x, course.hurdle_height, course.thickness, color);
    const under = /** @type {Point} */ ([pixel(x, 0)[0], stadium.ground + 0.55 * stadium.depth]);
    pen.text(`${index + 1}`, under, { color: "#ffffff", bold: true });
  });
  if (!shows(course.length, course.length)) return;
  stadium.strip(course.length, course.length + 0.15, "#ffffff");
  const post = [pixel(course.length, 0), pixel(course.length, 2.6)];
  pen.line(post, colors.orange, { width: 4, dashes: [8, 8] });
  pen.text("finish", pixel(course.length, 2.9), { bold: true, halo: true });
}
