// A game's view: it sends the player's time and keys to Python, and draws the scenes that return.

// In ms. Each message costs JupyterLab some work, so every second display frame only draws.
const TICK = 28;
// Waiting for each answer before the next tick would leave TCP's delayed acknowledgements to set
// the pace. A limit keeps ticks from piling up behind a busy kernel.
const MOST_UNANSWERED = 4;

// Slides the drawn athlete toward each new scene, which hides the gaps between them.
class Glide {
  constructor(scene) {
    this.from = this.to = scene;
    this.since = 0;
    this.gap = TICK; // the recent mean, in ms
  }

  aim(scene, now) {
    this.from = scene.run === this.to.run ? this.at(now) : scene;
    this.gap += 0.2 * (Math.min(Math.max(now - this.since, TICK), 4 * TICK) - this.gap);
    Object.assign(this, { to: scene, since: now });
  }

  // It takes longer than the usual gap, so that a late scene does not bring it to a halt.
  at(now) {
    const share = Math.min(Math.max(now - this.since, 0) / (1.5 * this.gap), 1);
    const between = (name) => this.from[name] + share * (this.to[name] - this.from[name]);
    return { x: between("x"), y: between("y"), arrived: share === 1 };
  }
}

// Runs only while the game has the keyboard and something moves.
class Loop {
  constructor(model, root, paint) {
    Object.assign(this, { model, root, paint, scene: model.get("_scene") });
    this.glide = new Glide(this.scene);
    this.steps = [];
    this.request = this.unanswered = this.sent = this.clock = 0;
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
    this.unanswered = Math.max(this.unanswered - (scene.tick - this.scene.tick), 0);
    this.scene = scene;
    this.wake();
  }

  wake() {
    if (!this.stopped) this.request ||= requestAnimationFrame((now) => this.frame(now));
  }

  frame(now) {
    const focused = this.root.matches(":focus-within");
    const running = focused && this.scene.moving;
    if (running && !this.running) this.clock = performance.now(); // a pause takes no game time
    this.running = running;
    const due = this.steps.length || (running && now - this.sent >= TICK);
    if (due && this.unanswered < MOST_UNANSWERED) {
      this.act(null);
      this.unanswered += 1;
      this.sent = now;
      this.model.send(this.steps.splice(0));
    }
    if (this.glide.to !== this.scene) this.glide.aim(this.scene, now);
    const { x, y, arrived } = this.glide.at(now);
    this.paint({ ...this.scene, x, y }, focused);
    this.request = 0;
    if (running || !arrived) this.wake(); // otherwise the next scene, key or focus does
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
