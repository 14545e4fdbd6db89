/** Everything above the charts: presets, the main controls, and those that fold away. */

import { actionButton, Controls } from "./controls.js";
import { changed, element, setText } from "./dom.js";

export class Toolbar {
  #presets = element("div.sw-presets", { role: "group" });
  #fold = element("button.sw-button.sw-fold", { ariaExpanded: "false" });
  /** @type {Spec.Control[]} */ #folded = [];

  constructor(/** @type {Send} */ send) {
    this.send = send;
    this.main = new Controls(send);
    this.more = new Controls(send);
    this.more.node.classList.add("sw-more");
    this.#fold.onclick = () => {
      this.#fold.ariaExpanded = String(!this.#open);
      this.#showMore(true);
    };
    const row = element("div.sw-main", {}, this.main.node, this.#fold);
    this.node = element("div.sw-toolbar", {}, this.#presets, row, this.more.node);
  }

  get #open() {
    return this.#fold.ariaExpanded === "true";
  }

  /** @param {Spec.Stage} scene @param {boolean} settled */
  update({ presets, controls, more, words }, settled) {
    this.#folded = more;
    this.node.hidden = !presets.length && !controls.length;
    const labels = presets.map(({ label }) => label);
    if (changed(this.#presets, labels)) {
      this.#presets.ariaLabel = words.presets;
      this.#presets.replaceChildren(...presets.map((each) => actionButton(each, this.send)));
    }
    for (const [i, { pressed }] of presets.entries()) {
      this.#presets.children[i].ariaPressed = String(pressed);
    }
    this.main.update(controls, settled);
    this.#fold.hidden = !more.length;
    setText(this.#fold, words.more);
    this.#showMore(settled);
  }

  #showMore(/** @type {boolean} */ settled) {
    this.more.update(this.#open ? this.#folded : [], settled);
  }
}
