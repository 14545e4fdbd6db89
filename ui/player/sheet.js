/** A panel of words, formulas or a table, whose numbers follow the frame. */

import { element, setText } from "./dom.js";
import { Markup } from "./markup.js";

export class Sheet {
  title = element("span.sw-title");
  content = new Markup(element("div.sw-content"), { steady: true });
  node = element(
    "figure.sw-panel.sw-sheet",
    {},
    element("figcaption", {}, this.title),
    this.content.node,
  );

  /** @param {Send} send @param {(row?: number) => void} light Shows the marks of a row. */
  constructor(send, light) {
    this.send = send;
    this.light = light;
  }

  /** @param {Spec.Panel} spec @param {boolean} _settled */
  update({ title, sheet }, _settled) {
    setText(this.title, title);
    if (sheet) this.content.update(sheet);
  }

  write(/** @type {number} */ frame) {
    this.content.draw(frame);
  }
}
