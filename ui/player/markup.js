/** Markup that Python built and escaped, with its formulas typeset and its numbers kept live. */

import { css } from "./colours.js";
import { changed, setText } from "./dom.js";
import { liveText } from "./numbers.js";

/** The same few formulas come with every scene. @type {Map<string, Element>} */
const typesetBefore = new Map();

const DIGIT = 0.9; // a number's point and signs are narrower than its digits

export class Markup {
  /** @type {[HTMLElement, number][]} */ #slots = [];
  /** @type {Spec.Live[]} */ #live = [];

  /** @type {number[]} */ #widths = [];
  /** @type {number[]} */ #longest = [];
  #frame = 0;

  /**
   * If `steady`, a number's room only grows as the run goes forward, so that nothing jitters.
   * `--sw-spare` is about how much more they will come to need.
   */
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
      const slots = /** @type {HTMLElement[]} */ ([...this.node.querySelectorAll("[data-live]")]);
      this.#slots = slots.map((slot) => [slot, Number(slot.dataset.live)]);
    }
    this.#live = live;
    this.#slots = this.#slots.filter(([, position]) => position < live.length);
    for (const [slot, position] of this.#slots) {
      const spec = live[position];
      slot.classList.add("sw-number");
      slot.style.color = spec.role ? css(spec.role) : "";
    }
    this.#longest = this.steady ? this.#slots.map(([, position]) => longest(live[position])) : [];
    this.#widths = this.#slots.map(() => 0);
    return fresh;
  }

  draw(/** @type {number} */ frame) {
    if (frame < this.#frame) this.#widths.fill(0);
    this.#frame = frame;
    let spare = 0;
    for (const [i, [slot, position]] of this.#slots.entries()) {
      const text = liveText(this.#live[position], frame);
      setText(slot, text);
      if (!this.steady) continue;
      if (text.length > this.#widths[i]) {
        slot.style.minWidth = `${DIGIT * (this.#widths[i] = text.length)}ch`;
      }
      spare += Math.max(this.#longest[i] - this.#widths[i], 0);
    }
    if (this.steady) this.node.style.setProperty("--sw-spare", `${DIGIT * spare}ch`);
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
