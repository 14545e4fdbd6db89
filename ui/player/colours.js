/** Colours by meaning. Scenes name a role; the style sheet says what it looks like. */

import { contextOf, element } from "./dom.js";

const LAST_STOP = 6; // of the ordered scale in the style sheet

export class Colours {
  theme = "";
  font = "";
  /** The size of the type, as a multiple of the usual. */
  unit = 1;
  /** @type {Map<string, string>} */ #known = new Map();
  #probe = element("span.sw-probe");
  #pixel = contextOf(element("canvas", { width: 1, height: 1 }), { willReadFrequently: true });

  constructor(/** @type {HTMLElement} */ root) {
    this.root = root;
    root.append(this.#probe);
  }

  /** Look again at the page's theme and type. */
  refresh() {
    const { fontFamily, fontSize, color, colorScheme } = getComputedStyle(this.root);
    const theme = `${colorScheme} ${color} ${fontSize}`;
    if (theme === this.theme) return;
    Object.assign(this, { theme, font: fontFamily, unit: parseFloat(fontSize) / 15 });
    this.root.style.setProperty("--sw-font", fontFamily); // for numbers inside a formula
    this.#known.clear();
  }

  /** An `rgba()` that both canvas and Plotly understand. `role` may end in an opacity: "test/0.5". */
  of(/** @type {string} */ role) {
    const known = this.#known.get(role);
    if (known) return known;
    const [name, opacity = 1] = role.split("/");
    this.#probe.style.color = css(name);
    this.#pixel.fillStyle = getComputedStyle(this.#probe).color;
    this.#pixel.fillRect(0, 0, 1, 1);
    const [red, green, blue] = this.#pixel.getImageData(0, 0, 1, 1).data;
    const colour = `rgba(${red},${green},${blue},${opacity})`;
    this.#known.set(role, colour);
    return colour;
  }
}

/** A role as a CSS colour. "scale:40" lies 40% of the way along the ordered scale. */
export function css(/** @type {string} */ role) {
  const [name, share] = role.split(":");
  if (name !== "scale") return `var(--sw-${name})`;
  const place = (Number(share) / 100) * LAST_STOP;
  const below = Math.min(Math.floor(place), LAST_STOP - 1);
  const [from, to] = [below, below + 1].map((stop) => `var(--sw-scale-${stop})`);
  return `color-mix(in oklab, ${from}, ${to} ${(100 * (place - below)).toFixed(1)}%)`;
}
