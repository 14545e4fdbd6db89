/** A panel in which the learner types. */

import { element } from "./dom.js";

export class Editor {
  node = element("figure.sw-panel.sw-editor");

  constructor(/** @type {Send} */ send) {
    this.send = send;
  }

  /** @param {Spec.Panel} _spec @param {boolean} _settled */
  update(_spec, _settled) {}

  write(/** @type {number} */ _frame) {}
}
