// The settings that Python described: reading them from text, and keeping them in a model.

import { brief, clamp } from "./numbers.js";

/** A problem to tell the user of, in a note. */
export class Refusal extends Error {}

const [YES, NO] = [/^(true|1|yes|on)$/i, /^(false|0|no|off)$/i];
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/; // 1,500 is one and a half in some countries

export const GREATEST_SEED = 2n ** 256n;

/** @type {(text: string) => string} */
export const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

/**
 * Reads what was typed, or throws a Refusal.
 * @param {string} name What to call the setting.
 * @param {Setting} setting
 * @param {string} typed
 */
export function parse(name, setting, typed) {
  const text = typed.trim();
  /** @type {(wanted: string) => never} */
  const refuse = (wanted) => {
    throw new Refusal(`${name} must be ${wanted}, not ${quoted(text)}.`);
  };
  switch (setting.kind) {
    case "number": {
      if (THOUSANDS.test(text)) refuse("written with a decimal point, or with no comma");
      const plain = text.replace("−", "-").replace(",", ".");
      const value = NUMBER.test(plain) ? Number(plain) : NaN;
      const [least, most] = setting.limits;
      if (value >= least && value <= most && (!setting.whole || value % 1 === 0)) return value;
      const kind = setting.whole ? "a whole number" : "a number";
      return refuse(`${kind} from ${brief(least)} to ${brief(most)}`);
    }
    case "choice":
      return setting.options.includes(text) ? text : refuse(`one of ${setting.options.join(", ")}`);
    case "switch":
      return YES.test(text) || (!NO.test(text) && refuse("true or false"));
    case "seed":
      if (/^\d{1,80}$/.test(text) && BigInt(text) <= GREATEST_SEED) return String(BigInt(text));
      return refuse("a whole number from 0 to 2^256");
    default:
      return [...text].length <= setting.longest
        ? text
        : refuse(`at most ${setting.longest} characters`);
  }
}

/**
 * The settings that change along with one: a ball sets the drag, and the reverse.
 * @param {Record<string, Setting>} described
 * @param {string} name
 * @param {any} value
 * @returns {Values}
 */
export function followers(described, name, value) {
  for (const [menu, { presets }] of Object.entries(described)) {
    if (!presets) continue;
    const [number, table] = presets;
    if (name === menu && value in table) return { [number]: table[value] };
    if (name === number) {
      return { [menu]: Object.keys(table).find((option) => table[option] === value) ?? "custom" };
    }
  }
  return {};
}

export class Settings {
  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    /** @type {Record<string, Setting>} */
    this.described = model.get("_description").settings;
  }

  /** @returns {Values} */
  get now() {
    const names = Object.keys(this.described);
    return Object.fromEntries(names.map((name) => [name, this.model.get(name)]));
  }

  /** @param {Values} changes Numbers are kept within their limits. */
  set(changes) {
    for (const [name, wanted] of Object.entries(changes)) {
      const { limits } = this.described[name];
      const value = limits ? clamp(wanted, ...limits) : wanted;
      const all = { [name]: value, ...followers(this.described, name, value) };
      for (const each of Object.keys(all)) this.model.set(each, all[each]);
    }
    this.model.save_changes();
  }

  /** @param {string} name */
  isIdle(name) {
    const conditions = Object.entries(this.described[name].idle);
    return conditions.some(([other, values]) => values.includes(this.model.get(other)));
  }
}

/**
 * Turns the settings of a frame loop into operands; null if it is off.
 * @param {Values} now
 * @param {Values} facts
 */
export function frameLoop(now, facts) {
  return now.method === "off"
    ? null
    : { method: facts.methods.indexOf(now.method), dt: 1 / now.fps };
}

/**
 * The same for drag and wind. Wind needs drag to act through.
 * @param {Values} now
 */
export function dragAndWind({ quadratic_drag, wind }) {
  return { quadratic_drag, wind: quadratic_drag ? wind : 0 };
}
