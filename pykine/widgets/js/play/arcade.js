// What the games share: a clock that runs while the game has the focus, and buttons with keys.

import { element } from "../ui/dom.js";
import { LONGEST_FRAME } from "../ui/player.js";

export class Arcade {
  /**
   * @param {Context["shell"]} shell
   * @param {GameButton[]} buttons
   * @param {string} help
   * @param {Playable} game
   */
  constructor(shell, buttons, help, game) {
    this.shell = shell;
    this.game = game;
    this.running = false;
    this.clock = 0;
    const { stage } = shell;
    Object.assign(stage, { tabIndex: 0, role: "application", ariaLabel: help });
    shell.root.classList.add("pk-game");
    shell.side.prepend(element("div", shell.side, { className: "pk-help", textContent: help }));
    const setters = buttons.map((each) => this.addButton(each));

    stage.onkeydown = stage.onkeyup = (event) => {
      if (event.key === "Escape") stage.blur();
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const index = buttons.findIndex(({ keys }) => keys.includes(key));
      if (index >= 0 || key.startsWith("Arrow")) event.preventDefault(); // no scrolling
      if (index >= 0 && !event.repeat) setters[index](event.type === "keydown");
    };
    for (const part of [stage, shell.bar]) {
      part.onmousedown = (event) => {
        event.preventDefault(); // or a notebook takes the focus for its cell
        event.stopPropagation();
        stage.focus({ preventScroll: true });
      };
      part.oncontextmenu = (event) => event.preventDefault(); // a long touch is a held button
    }
    stage.onfocus = () => shell.redraw();
    stage.onblur = () => {
      for (const set of setters) set(false); // a key that is let go elsewhere is not reported here
      this.running = false;
      game.report();
      shell.redraw();
    };
  }

  /**
   * @param {GameButton} description
   * @returns {(pressed: boolean) => void}
   */
  addButton({ label, hint, down, up }) {
    const { bar, stage } = this.shell;
    const node = element("button", bar, { type: "button", tabIndex: -1, textContent: label });
    element("small", node, { textContent: hint });
    /** @param {boolean} pressed */
    const set = (pressed) => {
      const wasHeld = node.classList.contains("pk-held");
      node.classList.toggle("pk-held", pressed);
      if (pressed) this.act(down);
      else if (wasHeld && up) this.act(up);
    };
    node.onpointerdown = (event) => {
      stage.focus({ preventScroll: true });
      node.setPointerCapture(event.pointerId);
      set(true);
    };
    node.onpointerup = node.onpointercancel = () => set(false);
    // A screen reader clicks with no pointer. It cannot hold, so one click presses and one lets go.
    node.onclick = (event) => {
      if (event.detail !== 0 || /** @type {PointerEvent} */ (event).pointerType) return;
      stage.focus({ preventScroll: true });
      set(!node.classList.contains("pk-held"));
      if (!up) set(false);
    };
    return set;
  }

  /** @param {string} action It acts at the time that it is made, between two display frames. */
  act(action) {
    this.shell.prepare();
    this.tick();
    this.game.act(action);
    this.tick();
    this.shell.redraw();
  }

  /** Lets the time since the last call pass, in whole milliseconds. A pause takes no game time. */
  tick() {
    const now = Math.floor(performance.now());
    if (this.running && now > this.clock)
      this.game.advance(Math.min(now - this.clock, LONGEST_FRAME));
    this.clock = now;
    this.running = this.hasFocus && this.game.moving;
    if (this.running) this.shell.redraw();
  }

  get hasFocus() {
    return this.shell.stage.matches(":focus");
  }

  /** @param {Pen} pen */
  invite(pen) {
    if (this.hasFocus) return;
    const [x, y] = [pen.width / 2, 0.42 * pen.height];
    pen.horizontal(y, x - 85, x + 85, pen.colors.ink, { width: 44, opacity: 0.88 });
    const text = this.game.moving ? "Paused: tap to go on" : "Click or tap to play";
    pen.text(text, [x, y], { size: 17, color: pen.colors.paper });
  }
}
