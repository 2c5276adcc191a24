// The hurdle race, as a game to play.

import { brief, fixed } from "../numbers.js";
import { Arcade } from "../play/arcade.js";
import { isOf, pythonsTurn, store, storedRecord } from "../play/record.js";
import { Race } from "./race.js";
import { drawScene } from "./scene.js";

/** @type {GameButton[]} */
const BUTTONS = [
  { label: "Start, and jump", hint: "Space", keys: [" ", "ArrowUp"], down: "jump" },
  { label: "Auto-play", hint: "A", keys: ["a"], down: "auto" },
  { label: "New race", hint: "N", keys: ["n"], down: "new_race" },
];
const HELP =
  "Press Space, or the first button, to start. Press it again in each green take-off window to " +
  "jump. A hit ends the race. Escape pauses.";

/** @type {Exhibit} */
export const start = (context) => new HurdleRace(context);

/** @type {(now: Values) => Values} */
const raceSettings = ({ course, max_speed, jump_speed }) => ({ course, max_speed, jump_speed });

class HurdleRace {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.turn = 0;
    this.race = this.resume();
    this.arcade = new Arcade(context.shell, BUTTONS, HELP, this);
  }

  resume() {
    const { model, settings } = this.context;
    const record = storedRecord(model, settings.now);
    const race = new Race(
      this.context,
      raceSettings(settings.now),
      record?.number ?? 0,
      Boolean(record?.auto),
    );
    if (record) race.replay(record);
    this.turn = pythonsTurn(model);
    return race;
  }

  get moving() {
    return this.race.moving;
  }

  /** @param {Values} now */
  update(now) {
    if (this.turn !== pythonsTurn(this.context.model)) this.race = this.resume();
    if (!isOf(this.race.settings, now)) this.lineUp(false);
  }

  /** @param {boolean} auto */
  lineUp(auto) {
    this.race = new Race(
      this.context,
      raceSettings(this.context.settings.now),
      this.race.number + 1,
      auto,
    );
    this.report();
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    const before = this.phase();
    this.race.pass(milliseconds / 1000);
    if (this.phase() !== before) this.report();
  }

  /** @param {string} action */
  act(action) {
    if (action === "jump") this.race.press();
    else this.lineUp(action === "auto");
  }

  report() {
    store(this.context.model, { ...this.race.record(), turn: this.turn });
  }

  phase() {
    const { isOver, started, isGrounded } = this.race;
    if (isOver || !started) return isOver ? "over" : "ready";
    return isGrounded ? "running" : "flight";
  }

  status() {
    const { state, isOver, auto, zone, isGrounded, started, jumpSpeed, isInZone } = this.race;
    if (state.finished) return `Finished in ${fixed(state.time, 2)} s.`;
    if (state.hit_index >= 0) return `Hit hurdle ${state.hit_index + 1}. Press N for a new race.`;
    if (isOver) return "This race would take too long. Raise the top speed.";
    if (auto) return "The auto-player tries to peak over each hurdle.";
    if (!zone && isGrounded && Number.isFinite(state.distance)) {
      return `No jump of ${brief(jumpSpeed)} m/s clears the next hurdle from here.`;
    }
    if (!started) return "Press Space to start.";
    return isInZone ? "Jump now!" : "Jump while you are in the green take-off window.";
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { shell } = this.context;
    this.arcade.tick();
    const { state, course, isOver } = this.race;
    drawScene(pen, this.race);
    if (!isOver) this.arcade.invite(pen);
    shell.say(this.status());
    const next = Number.isFinite(state.distance) ? `${fixed(state.distance)} m ahead` : "none";
    shell.show([
      { label: "Runner", text: `${fixed(state.x)} m in ${fixed(state.time, 2)} s` },
      { label: "Hurdles cleared", text: `${state.cleared} of ${course.positions.length}` },
      { label: "Next hurdle", text: next },
    ]);
    shell.root.dataset.phase = this.phase();
  }
}
