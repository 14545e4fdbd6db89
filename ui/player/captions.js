/** Words around the charts: the verdict, and formulas with this step's numbers. */

import { css } from "./colours.js";
import { actionButton } from "./controls.js";
import { changed, element, setText } from "./dom.js";
import { Markup } from "./markup.js";
import { liveText } from "./numbers.js";

/** A line of text with a heading and buttons. */
export class Banner {
  /** @param {string} name @param {Send} send */
  constructor(name, send) {
    this.node = element(`div.sw-banner.sw-${name}`, { role: "status" });
    this.send = send;
  }

  update(/** @type {Spec.Banner | undefined} */ spec) {
    if (!changed(this.node, spec)) return;
    this.node.hidden = !spec;
    if (!spec) return;
    this.node.dataset.tone = spec.tone;
    this.node.replaceChildren(
      element("p", {}, element("strong", {}, spec.heading), ` ${spec.text}`),
      ...spec.actions.map((action) => actionButton(action, this.send)),
    );
  }
}

/** Fixed text, and parts that change with the frame. */
export class Sentence {
  /** @type {Spec.Remark["text"] | undefined} */ #parts;
  /** @type {[Node, Spec.Live][]} */ #live = [];

  node = element("span");

  update(/** @type {Spec.Remark["text"]} */ parts) {
    if (parts === this.#parts) return this;
    [this.#parts, this.#live] = [parts, []];
    const nodeOf = (/** @type {string | Spec.Live} */ spec) => {
      if (typeof spec === "string") return spec;
      const node = element("span.sw-number");
      if (spec.role) node.style.color = css(spec.role);
      this.#live.push([node, spec]);
      return node;
    };
    this.node.replaceChildren(...parts.map(nodeOf));
    return this;
  }

  draw(/** @type {number} */ frame) {
    for (const [node, spec] of this.#live) setText(node, liveText(spec, frame));
  }
}

/** Formulas with this step's numbers. The last frame's own lie on top of the others. */
export class Readouts {
  node = element("div.sw-readouts");
  /** @type {{node: HTMLElement, lines: Markup[]}[]} */ #layers = [];
  /** @type {Markup[]} */ shown = [];

  update(/** @type {Spec.Stage} */ { readouts, last_readouts }) {
    this.#layers = [readouts, last_readouts]
      .filter((specs) => specs.length)
      .map((specs) => {
        const lines = specs.map((spec) => {
          const line = new Markup(element("p"), { steady: true });
          line.update(spec);
          return line;
        });
        return { lines, node: element("div", {}, ...lines.map((line) => line.node)) };
      });
    this.node.classList.toggle("sw-few", readouts.length < 3);
    this.node.replaceChildren(...this.#layers.map((layer) => layer.node));
  }

  /** @param {number} frame @param {boolean} last */
  draw(frame, last) {
    const shown = this.#layers.at(last ? -1 : 0);
    this.shown = shown?.lines ?? [];
    for (const { node, lines } of this.#layers) {
      node.classList.toggle("sw-unseen", node !== shown?.node);
      // The hidden one sets the height, so it is filled in even if the scene opens at its end.
      if (node === shown?.node || last) for (const line of lines) line.draw(frame);
    }
  }
}
