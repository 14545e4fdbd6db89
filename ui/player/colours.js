/** Colours by meaning. Scenes name a role; the style sheet says what it looks like. */

import { element } from "./dom.js";

export class Colours {
  #known = new Map();
  #probe = element("span.sw-probe");
  #pixel = element("canvas", { width: 1, height: 1 }).getContext("2d", {
    willReadFrequently: true,
  });

  /** @param {HTMLElement} root */
  constructor(root) {
    root.append(this.#probe);
    this.theme = "";
  }

  /** Look at the page again; true if its theme or type size has changed. */
  refresh() {
    const { fontFamily, fontSize, color, colorScheme } = getComputedStyle(
      this.#probe.parentElement,
    );
    const theme = `${colorScheme} ${color} ${fontSize}`;
    if (theme === this.theme) return false;
    Object.assign(this, { theme, font: fontFamily, unit: parseFloat(fontSize) / 15 });
    this.#known.clear();
    return true;
  }

  /** An `rgba()` that both canvas and Plotly understand. `role` may end in an opacity: "test/0.5". */
  of(role) {
    if (!this.#known.has(role)) {
      const [name, opacity = 1] = role.split("/");
      this.#probe.style.color = css(name);
      this.#pixel.fillStyle = getComputedStyle(this.#probe).color;
      this.#pixel.fillRect(0, 0, 1, 1);
      const [red, green, blue] = this.#pixel.getImageData(0, 0, 1, 1).data;
      this.#known.set(role, `rgba(${red},${green},${blue},${opacity})`);
    }
    return this.#known.get(role);
  }
}

/** A role as a CSS colour. "scale:40" lies 40% of the way along the ordered scale. */
export function css(role) {
  const [name, share] = role.split(":");
  if (name !== "scale") return `var(--sw-${name})`;
  return `color-mix(in oklch increasing hue, var(--sw-first), var(--sw-last) ${share}%)`;
}
