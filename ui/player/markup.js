/** Markup that Python built and escaped, with its formulas typeset and its numbers kept live. */

import { css } from "./colours.js";
import { changed, setText } from "./dom.js";
import { liveText } from "./numbers.js";

/** The same few formulas come with every scene. @type {Map<string, Element>} */
const typesetBefore = new Map();

export class Markup {
  /** @type {[HTMLElement, number][]} */ #slots = [];
  /** @type {Spec.Live[]} */ #live = [];

  /** If `steady`, room is kept for each number's longer values, so that nothing jitters. */
  constructor(/** @type {HTMLElement} */ node, { steady = false } = {}) {
    this.node = node;
    this.steady = steady;
  }

  /** Whether its elements are new. They stay while only its numbers differ. */
  update(/** @type {Spec.Markup} */ { html, live }) {
    const fresh = changed(this.node, html);
    if (fresh) {
      this.node.innerHTML = html;
      for (const each of this.node.querySelectorAll(".sw-maths")) typeset(each);
      for (const each of this.node.querySelectorAll(".sw-term")) {
        Object.assign(each, { role: "button", tabIndex: 0 });
      }
      const slots = /** @type {HTMLElement[]} */ ([...this.node.querySelectorAll("[data-live]")]);
      this.#slots = slots.map((slot) => [slot, Number(slot.dataset.live)]);
    }
    this.#live = live;
    this.#slots = this.#slots.filter(([, position]) => position < live.length);
    for (const [slot, position] of this.#slots) {
      const spec = live[position];
      slot.classList.add("sw-number");
      slot.style.color = spec.role ? css(spec.role) : "";
      slot.style.minWidth = this.steady && spec.values.frames > 1 ? `${0.9 * longest(spec)}ch` : "";
    }
    return fresh;
  }

  draw(/** @type {number} */ frame) {
    for (const [slot, position] of this.#slots)
      setText(slot, liveText(this.#live[position], frame));
  }
}

/** Replace an element's TeX with MathML. A live number stands in it as "@3". */
function typeset(/** @type {Element} */ node) {
  const [tex, displayMode] = [node.textContent, node.classList.contains("sw-display")];
  const key = `${displayMode} ${tex}`;
  if (!typesetBefore.has(key)) {
    const made = document.createElement("span");
    temml.render(tex, made, { displayMode, throwOnError: false });
    for (const each of made.querySelectorAll("mtext")) {
      const [, live] = each.textContent.match(/^@(\d+)$/) ?? [];
      if (live) each.replaceChildren(slotFor(live));
    }
    typesetBefore.set(key, made);
  }
  node.replaceChildren(
    .../** @type {Element} */ (typesetBefore.get(key)).cloneNode(true).childNodes,
  );
}

function slotFor(/** @type {string} */ live) {
  const slot = document.createElement("span");
  slot.dataset.live = live;
  return slot;
}

/** The length of a number's longer values, judged from a few frames. */
function longest(/** @type {Spec.Live} */ spec) {
  const last = spec.values.frames - 1;
  const frames = [0, 1, 2, 3, 5, 8, 20, 21, last >> 1, last - 1, last];
  return Math.max(...frames.map((frame) => liveText(spec, frame).length));
}
