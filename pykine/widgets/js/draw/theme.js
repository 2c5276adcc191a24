// The pictures' colours, on light and on dark. The hues are Okabe and Ito's, as in pykine's plots.

export const LIGHT = {
  ink: "#1c2530",
  faint: "#566270",
  grid: "#1c25301f",
  paper: "#ffffff",
  blue: "#0072b2",
  orange: "#b87400",
  green: "#00805d",
  red: "#c94f00",
  purple: "#b04f88",
  sky: "#2b94cf",
  skyTop: "#c4e2f7",
  skyLow: "#f3f9fd",
  cloud: "#f8fcff",
  grass: "#7db36a",
  earth: "#dbe8cf",
  metal: "#46525f",
  stone: "#b4bcc5",
  stands: "#c5d2dd",
  track: "#bd5a45",
  sand: "#ecd49c",
  skin: "#b9794f",
};

/** @type {Palette} */
export const DARK = {
  ink: "#eef2f6",
  faint: "#a9b5c2",
  grid: "#eef2f621",
  paper: "#14181d",
  blue: "#55aef0",
  orange: "#f0b030",
  green: "#35c99b",
  red: "#ff8448",
  purple: "#e695c1",
  sky: "#9adcff",
  skyTop: "#0e1a2b",
  skyLow: "#213348",
  cloud: "#1f2f44",
  grass: "#41733f",
  earth: "#1e2c21",
  metal: "#9aa8b7",
  stone: "#55616e",
  stands: "#2c3c4e",
  track: "#873f31",
  sand: "#a8915c",
  skin: "#d69c72",
};

/**
 * Every host gives its text a colour to suit its theme, whatever it calls that theme.
 * @param {HTMLElement} host
 */
export function isDark(host) {
  const { color } = getComputedStyle(host);
  const [first = 0, second = 0, third = 0] = (color.match(/[\d.]+/g) ?? []).map(Number);
  if (color.startsWith("rgb")) return first + second + third > 384;
  return first > (/^l(ab|ch)/.test(color) ? 50 : 0.5); // the other notations start with lightness
}

/**
 * @param {() => void} listener Is called when the theme may have changed.
 * @returns {() => void} Stops that.
 */
export function watchTheme(listener) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const page = new MutationObserver(listener);
  system.addEventListener("change", listener);
  for (const node of [document.documentElement, document.body]) {
    page.observe(node, { attributes: true });
  }
  return () => {
    system.removeEventListener("change", listener);
    page.disconnect();
  };
}

/**
 * A method has the hue that it has in pykine's plots.
 * @param {Palette} colors
 * @param {Values} facts
 * @param {string} method
 */
export function methodColor(colors, facts, method) {
  return colors[/** @type {keyof Palette} */ (facts.methodHues[method])];
}
