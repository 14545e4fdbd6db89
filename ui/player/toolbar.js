/** Everything above the charts: presets, the main controls, and those that fold away. */

import { actionButton, Controls } from "./controls.js";
import { element, setText } from "./dom.js";

export class Toolbar {
  #presets = element("div.sw-presets", { role: "group" });
  #fold = element("button.sw-button.sw-fold", { "aria-expanded": "false" });
  #labels = "";

  constructor(send) {
    this.send = send;
    this.main = new Controls(send);
    this.more = new Controls(send);
    this.more.node.classList.add("sw-more");
    this.#fold.onclick = () => {
      this.#fold.ariaExpanded = !this.#open;
      this.#showMore(true);
    };
    const row = element("div.sw-main", {}, this.main.node, this.#fold);
    this.node = element("div.sw-toolbar", {}, this.#presets, row, this.more.node);
  }

  get #open() {
    return this.#fold.ariaExpanded === "true";
  }

  update(scene, settled) {
    const { presets, controls, more, words } = (this.scene = scene);
    this.node.hidden = !presets.length && !controls.length;
    const labels = JSON.stringify(presets.map(({ label }) => label));
    if (labels !== this.#labels) {
      this.#labels = labels;
      this.#presets.ariaLabel = words.presets;
      this.#presets.replaceChildren(...presets.map((each) => actionButton(each, this.send)));
    }
    presets.forEach(({ pressed }, i) => (this.#presets.children[i].ariaPressed = pressed));
    this.main.update(controls, settled);
    this.#fold.hidden = !more.length;
    setText(this.#fold, words.more);
    this.#showMore(settled);
  }

  #showMore(settled) {
    this.more.update(this.#open ? this.scene.more : [], settled);
  }
}
