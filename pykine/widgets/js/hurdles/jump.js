// One jump over one hurdle, as the engine computes it.

import { LAUNCH_FORM, RTOL } from "../engine.js";
import { loopFlight, trueFlight } from "../flight.js";
import { evenly } from "../numbers.js";
import { dragAndWind, frameLoop, Refusal } from "../settings.js";

const GRAVITY = 9.81; // m/s²
const MOST_FRAMES = 1e6;
const DIVERGES = "This jump diverges. Raise the frame rate.";

export class Jump {
  /**
   * @param {Context} context
   * @param {Values} now
   */
  constructor({ engine, facts, settings }, now) {
    const loop = frameLoop(now, facts);
    const air = { gravity: GRAVITY, ...dragAndWind(now), ...loop };
    const collision = settings.described.collision.options.indexOf(now.collision);
    const limits = { margin: 0, width: 0, rtol: RTOL, max_steps: MOST_FRAMES };
    const approach = { ...now, ...facts.sizes, ...air, ...limits, collision };
    const entry = loop ? "hurdle_stepped" : "hurdle";
    this.now = now;
    this.isStepped = Boolean(loop);
    this.window = engine.one(`${entry}_window`, approach);
    if (Number.isNaN(this.window.width)) {
      throw new Refusal(loop && collision ? facts.tunnels : DIVERGES);
    }
    this.clears = this.window.near <= now.takeoff && now.takeoff <= this.window.far;
    this.least = engine.one(`${entry}_min_jump`, approach).jump_speed;

    const launch = {
      ...air,
      speed: now.speed,
      angle: now.jump_speed,
      height: 0,
      form: LAUNCH_FORM.components,
    };
    const { flight, path } = loop
      ? loopFlight(engine, launch, MOST_FRAMES)
      : trueFlight(engine, launch, 121);
    if (!path) throw new Refusal(DIVERGES);
    this.flight = flight;
    this.path = path;

    // How the window opens as the jump grows. That is as a square root, so samples crowd at the tip.
    const [weakest, strongest] = settings.described.jump_speed.slider;
    /** @type {Point} */
    this.speeds = [Math.min(weakest, now.jump_speed), Math.max(strongest, 1.05 * now.jump_speed)];
    const room = this.speeds[1] - this.least;
    const jump_speed = evenly(1e-3, 1, room > 0 ? 40 : 0).map(
      (share) => this.least + room * share ** 2,
    );
    /** @type {Columns} */
    this.band = { jump_speed, ...engine.run(`${entry}_window`, { ...approach, jump_speed }) };
  }

  /**
   * The point of the path that is drawn after a share of the flight: its index.
   * @param {number} share
   */
  indexAt(share) {
    const next = this.path.t.findIndex((t) => t > share * this.flight.time);
    return next < 0 ? this.path.t.length - 1 : Math.max(next - 1, 0);
  }
}
