// The take-off window explorer. x is measured from the hurdle.

import { BODY_HEIGHT, between, drawAthlete, POSES, running } from "../draw/athlete.js";
import { Chart, drawFrames, pixels } from "../draw/chart.js";
import { Stadium } from "../draw/stadium.js";
import { extent, fixed, snap } from "../numbers.js";
import { Handle } from "../ui/handle.js";
import { Player } from "../ui/player.js";
import { Jump } from "./jump.js";

const SLOWED = 2; // a jump is over too soon to follow

/** @type {Exhibit} */
export const start = (context) => new Hurdle(context);

class Hurdle {
  /** @param {Context} context */
  constructor(context) {
    const { shell, settings } = context;
    this.context = context;
    this.player = new Player(context, "Jump");
    /** @type {Jump | null} */
    this.jump = null;
    this.span = this.scale = this.middle = 0;
    this.handle = new Handle(
      shell,
      "The take-off",
      ([x]) => settings.set({ takeoff: snap((this.middle - x) / this.scale, 0.05) }),
      (right, up) =>
        settings.set({ takeoff: snap(settings.now.takeoff - 0.05 * (right + up), 1e-6) }),
    );
  }

  /** @param {Values} now */
  update(now) {
    this.jump = new Jump(this.context, now);
    const { window, least, flight, isStepped } = this.jump;
    this.player.update(now.moment, SLOWED * flight.time);
    const frames = isStepped ? `, at least ${window.frames} frames` : "";
    const cure = Number.isNaN(least) ? "" : `: jump at ${fixed(least, 2)} m/s or more`;
    const size = `${fixed(window.width, 2)} m: ${fixed(window.duration, 2)} s${frames}`;
    const found =
      window.width > 0 ? `A take-off window of ${size}.` : `No take-off clears the hurdle${cure}.`;
    this.context.shell.say(found);
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { jump } = this;
    if (!jump) return;
    const { window, least, clears, now } = jump;
    const { colors, width } = pen;
    const height = 0.64 * pen.height;
    const track = { left: 0, top: 0, width, height };
    pen.within(track, () => this.drawTrack(pen, track, jump));
    this.drawBand(pen, { left: 0, top: height + 4, width, height: pen.height - height - 4 }, jump);

    /** @type {(value: number, unit: string) => string} */
    const amount = (value, unit) => (Number.isNaN(value) ? "none" : `${fixed(value, 2)} ${unit}`);
    const mine = `${amount(now.takeoff, "m")} before it: ${clears ? "clears" : "does not clear"}`;
    this.context.shell.show([
      { label: "Your take-off", text: mine, color: colors.ink },
      { label: "Earliest take-off", text: amount(window.far, "m"), color: colors.blue },
      { label: "Latest take-off", text: amount(window.near, "m"), color: colors.orange },
      { label: "Least jump that clears", text: amount(least, "m/s"), color: colors.green },
    ]);
  }

  /** @type {(pen: Pen, box: Box, jump: Jump) => void} */
  drawTrack(pen, box, jump) {
    const { window, path, flight, clears, now } = jump;
    const { colors } = pen;
    const { thickness, body_width } = this.context.facts.sizes;
    if (!this.handle.grip) {
      const reach = 2 * Math.ceil(extent([now.takeoff, window.far, 5])[1] / 2 + 0.4);
      const top = Math.ceil(Math.max(flight.apex + BODY_HEIGHT - 0.3, now.hurdle_height));
      this.span = Math.max(2 * reach, Stadium.spanFor(box, top));
    }
    const stadium = new Stadium(pen, box, -this.span / 2, this.span);
    const { pixel, scale } = stadium;
    [this.scale, this.middle] = [scale, pixel(0, 0)[0]];
    /** @param {number} takeoff */
    const arc = (takeoff) => pixels(path.x, path.y, (x, y) => pixel(x - takeoff, y));

    stadium.ruler();
    const half = (thickness + body_width) / 2; // the runner's centre must keep this far away
    pen.rectangle(pixel(-half, 0), pixel(half, now.hurdle_height), colors.ink, 0.15);
    stadium.hurdle(0, now.hurdle_height, thickness, colors.ink);
    if (window.width > 0) {
      stadium.strip(-window.far, -window.near, colors.green);
      pen.line(arc(window.far), colors.blue, { width: 2 });
      pen.line(arc(window.near), colors.orange, { width: 2 });
    }
    const mine = arc(now.takeoff);
    if (jump.isStepped) drawFrames(pen, mine, colors.ink);
    else pen.line(mine, colors.ink, { width: 3 });

    const share = this.player.tick();
    const [x, y] = mine[jump.indexAt(share)];
    const color = clears ? colors.green : colors.red;
    const [side, top] = [(scale * body_width) / 2, y - scale * BODY_HEIGHT];
    pen.rectangle([x - side, y], [x + side, top], color, 0.2);
    const pose = between(running(0.9, 1), POSES.hurdling, 5 * Math.min(share, 1 - share));
    drawAthlete(pen, [x, y], scale, pose, color);
    pen.text(clears ? "clears" : "does not clear", [x, top - 11], { bold: true, halo: true });
    const grip = /** @type {Point} */ ([mine[0][0], mine[0][1] + 0.45 * stadium.depth]);
    pen.dot(grip, 9, colors.paper);
    pen.text("↔", grip, { size: 14, bold: true });
    this.handle.place(grip);
  }

  /** @type {(pen: Pen, box: Box, jump: Jump) => void} */
  drawBand(pen, box, { band, speeds, now }) {
    const { colors } = pen;
    const farthest = 1.05 * extent(band.far, [now.takeoff, 10])[1];
    const chart = new Chart(
      pen,
      box,
      { label: "jump speed (m/s)", range: speeds },
      { label: "take-offs that clear (m before the hurdle)", range: [0, farthest] },
    );
    const [far, near] = [band.far, band.near].map((ends) =>
      pixels(band.jump_speed, ends, chart.pixel),
    );
    chart.clipped(() => pen.shape([...far, ...near.reverse()], colors.green, 0.25));
    chart.line(band.jump_speed, band.far, colors.blue);
    chart.line(band.jump_speed, band.near, colors.orange);
    chart.dot(now.jump_speed, now.takeoff, 6, colors.ink);
  }
}
