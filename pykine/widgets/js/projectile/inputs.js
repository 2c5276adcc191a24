// What the user can do to a shot besides the controls: the buttons, and dragging in the picture.

import { pixels } from "../draw/chart.js";
import { brief, snap, toDegrees } from "../numbers.js";
import { parse, Refusal } from "../settings.js";
import { choiceControl, textBox } from "../ui/controls.js";
import { button, element } from "../ui/dom.js";
import { Handle } from "../ui/handle.js";
import { SHOT_SETTINGS } from "./shot.js";
import { aim, slopeOf } from "./target.js";

/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("../ui/player.js").Player} Player */
/** @typedef {() => import("./shot.js").Shot} PresentShot */

const MOST_KEPT = 5;
const REACH = 30; // pixels from the path, within which a touch picks a point of it

/**
 * @param {Context} context
 * @param {Player} player
 * @param {PresentShot} shot
 */
export function addButtons({ shell, settings, model }, player, shot) {
  const clock = element("label", shell.bar);
  const time = textBox(clock, (typed) => {
    const whole = shot().flight.time;
    try {
      const anyTime = { ...settings.described.moment, limits: /** @type {Point} */ ([0, 1e9]) };
      player.goTo(Number(parse("The time", anyTime, typed)) / whole || 0);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      shell.tell(error.message);
      shell.redraw();
    }
  });
  Object.assign(time.box, { ariaLabel: "Time, in seconds", inputMode: "decimal" });
  clock.append("s");

  const actions = element("div", shell.bar, { className: "pk-actions" });
  const showPace = choiceControl(actions, settings.described.pace, (pace) =>
    settings.set({ pace }),
  );
  /** @param {Values[]} shots */
  const keep = (shots) => {
    model.set("_kept", shots.slice(-MOST_KEPT));
    model.save_changes();
  };
  button(actions, "Keep shot", () => {
    const kept = Object.fromEntries(SHOT_SETTINGS.map((name) => [name, model.get(name)]));
    keep([...(model.get("_kept") ?? []), kept]);
  });
  const clear = button(actions, "Clear", () => keep([]));
  const aimer = button(actions, "Aim", () => {
    const angle = aim(shot());
    if (Number.isNaN(angle)) {
      shell.tell(`At ${brief(shot().now.speed)} m/s, no forward shot reaches the target.`);
    } else {
      settings.set({
        angle: snap(angle, shot().now.target_x < 1000 ? 0.01 : 1e-5),
        show_target: true,
      });
    }
  });
  return { showTime: time.show, showPace, clear, aimer };
}

/**
 * @param {Context} context
 * @param {Camera} camera
 */
export function addHandles({ shell, settings }, camera) {
  /** A round length of two to twenty pixels. */
  const roundStep = () => 10 ** Math.ceil(Math.log10(2 / camera.shown.scale));
  /** @type {(name: string, change: number) => void} */
  const shift = (name, change) => settings.set({ [name]: snap(settings.now[name] + change, 1e-6) });

  const axle = new Handle(
    shell,
    "The cannon's height",
    (pixel) => settings.set({ height: snap(camera.place(pixel)[1], roundStep()) }),
    (right, up) => shift("height", (right + up) * roundStep()),
  );
  const muzzle = new Handle(
    shell,
    "The cannon's angle",
    ([x, y]) => {
      const angle = toDegrees(Math.atan2(axle.centre[1] - y, x - axle.centre[0]));
      settings.set({ angle: Math.round(angle) });
    },
    (right, up) => shift("angle", up - right),
  );
  const target = new Handle(
    shell,
    "The target",
    (pixel) => {
      const [x, y] = camera.place(pixel);
      const raised = y - slopeOf(settings.now) * x;
      const isOnTheGround = raised * camera.shown.scale < 8;
      settings.set({
        target_x: snap(x, roundStep()),
        target_y: isOnTheGround ? 0 : snap(raised, roundStep()),
      });
    },
    (right, up) => shift(right ? "target_x" : "target_y", (right + up) * roundStep()),
  );
  return { axle, muzzle, target };
}

/**
 * A touch near the path moves the ball there. The apex draws it in, since it is often wanted.
 * @param {Context} context
 * @param {Camera} camera
 * @param {Player} player
 * @param {PresentShot} shot
 */
export function addProbe({ shell }, camera, player, shot) {
  shell.canvas.onpointerdown = shell.canvas.onpointermove = (event) => {
    const { path, flight, now } = shot();
    if (!event.buttons || !(now.show_path || player.started)) return;
    const points = pixels(path.x, path.y, camera.pixel);
    const distances = points.map(([x, y]) => Math.hypot(x - event.offsetX, y - event.offsetY));
    const least = Math.min(...distances);
    if (!(least < REACH)) return;
    const share = distances.indexOf(least) / (points.length - 1);
    const apex = flight.apex_time / flight.time;
    player.goTo(Math.abs(share - apex) < 0.015 ? apex : share);
  };
}
