// A game's view: it sends the player's time and keys to Python, and draws the scenes that return.

const SMOOTHING = 0.035; // s: the drawn athlete trails the latest scene by about this much
// Waiting for each answer before the next tick would leave TCP's delayed acknowledgements to set
// the pace, at some 15 scenes a second. A limit keeps ticks from piling up behind a busy kernel.
const MOST_UNANSWERED = 4;

// Runs only while the game has the keyboard and something moves.
class Loop {
  constructor(model, root, paint) {
    Object.assign(this, { model, root, paint });
    this.scene = model.get("_scene");
    this.shown = { x: this.scene.x, y: this.scene.y };
    this.steps = [];
    this.request = 0;
    this.unanswered = 0;
    this.clock = this.painted = performance.now();
  }

  get focused() {
    return this.root.matches(":focus-within");
  }

  // Queues an action, after the time that has passed since the last one.
  act(action) {
    const now = performance.now();
    this.steps.push([this.running ? (now - this.clock) / 1000 : 0, action]);
    this.clock = now;
    this.wake();
  }

  receive() {
    const scene = this.model.get("_scene");
    if (scene.run !== this.scene.run) this.shown = { x: scene.x, y: scene.y };
    this.unanswered = Math.max(this.unanswered - (scene.tick - this.scene.tick), 0);
    this.scene = scene;
    this.wake();
  }

  wake() {
    if (!this.stopped) this.request ||= requestAnimationFrame((now) => this.frame(now));
  }

  frame(now) {
    const running = this.focused && this.scene.moving;
    if (running && !this.running) this.clock = performance.now(); // a pause takes no game time
    this.running = running;
    if (this.unanswered < MOST_UNANSWERED && (running || this.steps.length)) {
      this.act(null);
      this.unanswered += 1;
      this.model.send(this.steps.splice(0));
    }
    const gliding = this.glide((now - this.painted) / 1000);
    this.painted = now;
    this.paint({ ...this.scene, ...this.shown }, this.focused);
    this.request = 0;
    if (gliding || running) this.wake(); // otherwise the next scene, key or focus does
  }

  // Eases toward the latest scene, which hides the uneven pace of the kernel's answers.
  glide(seconds) {
    const share = 1 - Math.exp(-Math.min(Math.max(seconds, 0), 0.1) / SMOOTHING);
    const [dx, dy] = [this.scene.x - this.shown.x, this.scene.y - this.shown.y];
    this.shown = { x: this.shown.x + share * dx, y: this.shown.y + share * dy };
    return Math.hypot(dx, dy) > 0.002;
  }

  stop() {
    this.stopped = true;
    cancelAnimationFrame(this.request);
  }
}

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Makes the buttons, and lets their keys work them.
function addControls(root, buttons, act) {
  const bar = element("div", root);
  const byKey = new Map();
  const setters = buttons.map(({ label, keys, down, up }) => {
    const button = element("button", bar, { textContent: label, type: "button", tabIndex: -1 });
    const set = (pressed) => {
      const wasHeld = button.classList.contains("pykine-held");
      button.classList.toggle("pykine-held", pressed);
      if (pressed) act(down);
      else if (wasHeld && up) act(up);
    };
    button.onpointerdown = (event) => {
      root.focus({ preventScroll: true });
      button.setPointerCapture(event.pointerId);
      set(true);
    };
    button.onpointerup = button.onpointercancel = () => set(false);
    // A screen reader clicks with no pointer.
    button.onclick = (event) => event.detail === 0 && [true, false].forEach(set);
    for (const key of keys) byKey.set(key.toLowerCase(), set);
    return set;
  });

  root.onkeydown = root.onkeyup = (event) => {
    if (event.key === "Escape") root.blur();
    if (event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    const set = byKey.get(event.key.toLowerCase());
    if (set || event.key.startsWith("Arrow")) event.preventDefault(); // no scrolling
    if (!event.repeat) set?.(event.type === "keydown");
  };
  // A key that is let go elsewhere is never reported here.
  root.addEventListener("blur", () => setters.forEach((set) => set(false)));
}

// Returns an anywidget module. draw(stage, scene, setup) paints one scene.
function arcade(draw) {
  function render({ model, el }) {
    const setup = model.get("_setup");
    const root = element("section", el, { className: "pykine-game", tabIndex: 0 });
    root.setAttribute("aria-label", setup.name);
    root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes A for "add a cell"
    const canvas = element("canvas", root);
    const status = element("p", root, { role: "status" });

    const loop = new Loop(model, root, (scene, focused) => {
      const stage = new Stage(canvas, setup.colors);
      draw(stage, scene, setup);
      stage.headings(scene.heading, scene.score);
      if (!focused && scene.phase !== "over") stage.banner("Click to play");
      if (status.textContent !== scene.status) status.textContent = scene.status;
      root.dataset.phase = scene.phase;
    });
    const [wake, receive] = [() => loop.wake(), () => loop.receive()];
    addControls(root, setup.buttons, (action) => loop.act(action));
    root.onmousedown = (event) => {
      event.preventDefault(); // or the notebook takes the focus for its cell
      event.stopPropagation();
      root.focus({ preventScroll: true });
    };
    root.onfocus = root.onblur = wake;
    model.on("change:_scene", receive);
    const [size, theme] = [new ResizeObserver(wake), new MutationObserver(wake)];
    size.observe(canvas);
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-name"] });

    return () => {
      loop.stop();
      model.off("change:_scene", receive);
      size.disconnect();
      theme.disconnect();
    };
  }
  return { render };
}
