// Puts an explorer or a game in an element, and keeps it in step with its settings.

import { Engine } from "./engine.js";
import { Refusal, Settings } from "./settings.js";
import { addControls } from "./ui/controls.js";
import { Shell } from "./ui/shell.js";

/**
 * @param {Exhibit} exhibit
 * @param {string} wasm
 * @param {Model} model
 * @param {HTMLElement} parent
 * @returns {Promise<Shell>} Close it to take everything down.
 */
export async function mount(exhibit, wasm, model, parent) {
  const [shell, settings] = [new Shell(parent), new Settings(model)];
  const engine = await Engine.load(wasm).catch((error) => {
    shell.note("engine", ["This browser does not run WebAssembly, which the engine needs."]);
    throw error;
  });
  const showControls = addControls(shell, settings);
  const view = exhibit({ engine, model, settings, shell, facts: model.get("_description").facts });
  let [stale, refused] = [true, false];

  const update = () => {
    stale = refused = false;
    shell.title.textContent = model.get("title");
    shell.note("result", []);
    showControls();
    try {
      view.update(settings.now);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refused = true;
      shell.say("No result: see the note.");
      shell.show([]);
      shell.note("result", [error.message]);
    }
    shell.root.classList.toggle("pk-refused", refused);
  };
  shell.paint = (pen) => {
    if (!refused) view.draw(pen);
  };
  shell.prepare = () => {
    if (stale) update();
  };
  const changed = () => {
    stale = true;
    shell.redraw();
  };
  for (const name of [...Object.keys(settings.described), "_kept", "_moved"]) {
    model.on(`change:${name}`, changed);
    shell.onClose(() => model.off(`change:${name}`, changed));
  }
  shell.frame();
  return shell;
}
