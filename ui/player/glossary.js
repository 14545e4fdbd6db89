/** The glossary: a term's definition beside it on hover, tap or focus, and all of them as a list. */

import { clamp, element, openDialog } from "./dom.js";
import { Markup } from "./markup.js";

const GAP = 6;

export class Glossary {
  #tip = element("div.sw-tip", { role: "tooltip", id: "sw-tip", hidden: true });
  #list = element("dialog.sw-dialog.sw-glossary");
  nodes = [this.#tip, this.#list];
  /** @type {Spec.Stage | undefined} */ #scene;
  /** The term whose definition is on show. @type {HTMLElement | undefined} */ #term;
  #leaving = new AbortController();

  constructor() {
    const options = { capture: true, signal: this.#leaving.signal };
    // Not pointerover, which also fires when a new page puts a term under a pointer at rest.
    for (const type of ["pointermove", "focusin", "click"]) {
      document.addEventListener(type, ({ target }) => this.#point(target), options);
    }
    document.addEventListener("keydown", this.#press, options);
    document.addEventListener("scroll", () => this.#term && this.#place(this.#term), options);
  }

  update(/** @type {Spec.Stage} */ scene) {
    this.#scene = scene;
    if (!this.#term?.isConnected) this.#show();
  }

  showAll() {
    if (!this.#scene) return;
    const { words, language } = this.#scene;
    const entries = this.#entries.sort(([a], [b]) => a.localeCompare(b, language));
    const rows = entries.flatMap(([term, html]) => [element("dt", {}, term), written("dd", html)]);
    openDialog(this.#list, words.glossary, [element("dl", { tabIndex: 0 }, ...rows)], words.close);
  }

  destroy() {
    this.#leaving.abort();
  }

  /** @returns {[string, string][]} */
  get #entries() {
    return Object.entries(JSON.parse(this.#scene?.glossary.json ?? "{}"));
  }

  #press = (/** @type {KeyboardEvent} */ { key, target }) => {
    if (key === "Escape") this.#show();
    else if (key === "Enter" || key === " ") this.#point(target);
  };

  /** The pointer may rest on the definition itself. @param {EventTarget | null} target */
  #point(target) {
    if (!(target instanceof Element) || this.#tip.contains(target)) return;
    const term = /** @type {HTMLElement | null} */ (target.closest(".sw-term")) ?? undefined;
    if (term !== this.#term) this.#show(term);
  }

  #show(/** @type {HTMLElement | undefined} */ term = undefined) {
    this.#term?.removeAttribute("aria-describedby");
    const entry = term && this.#entries.find(([name]) => name.toLowerCase() === term.dataset.term);
    this.#term = entry && term;
    this.#tip.hidden = !entry;
    if (!entry) return;
    this.#tip.replaceChildren(element("strong", {}, entry[0]), written("p", entry[1]));
    term.setAttribute("aria-describedby", this.#tip.id);
    this.#place(term);
  }

  /** Below the term, or above it where there is no room. */
  #place(/** @type {HTMLElement} */ term) {
    const { left, top, bottom } = term.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.#tip;
    style.left = `${clamp(left, GAP, document.documentElement.clientWidth - width - GAP)}px`;
    style.top = `${bottom + height + 2 * GAP < innerHeight ? bottom + GAP : top - height - GAP}px`;
  }
}

/** @param {"p" | "dd"} tag @param {string} html */
function written(tag, html) {
  const markup = new Markup(element(tag));
  markup.update({ html, live: [] });
  return markup.node;
}
