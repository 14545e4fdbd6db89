/** The rows of panels. A panel lives as long as its id is in the scene. */

import { hasWebGL } from "./axes.js";
import { element } from "./dom.js";
import { Panel } from "./panel.js";

export class Board {
  node = element("div.sw-board");
  /** @type {Map<string, Panel>} */
  panels = new Map();
  #arrangement = "";
  #measured = false;

  constructor(colours, send) {
    Object.assign(this, { colours, send });
  }

  /** @param {{weight: number, panels: object[]}[]} rows */
  update(rows, settled) {
    const drawable = (spec) => (spec.instead && !hasWebGL() ? spec.instead : spec);
    const specs = rows.map((row) => row.panels.map(drawable));
    const ids = specs.flat().map((spec) => spec.id);
    for (const [id, panel] of this.panels) {
      if (ids.includes(id)) continue;
      panel.destroy();
      this.panels.delete(id);
    }
    for (const spec of specs.flat()) {
      if (!this.panels.has(spec.id)) this.panels.set(spec.id, new Panel(this.colours, this.send));
      this.panels.get(spec.id).update(spec, settled);
    }

    const arrangement = JSON.stringify(
      specs.map((row) => row.map(({ id, weight }) => [id, weight])),
    );
    if (arrangement === this.#arrangement) return;
    this.#arrangement = arrangement;
    this.#measured = false;
    this.node.replaceChildren(
      ...specs.map((row, i) => {
        const node = element("div.sw-row", {}, ...row.map(({ id }) => this.panels.get(id).node));
        node.style.flexGrow = rows[i].weight;
        return node;
      }),
    );
  }

  /** Measuring forces a layout, so it is done only when sizes may have changed. */
  async layOut(resized) {
    const panels = [...this.panels.values()];
    if (resized || !this.#measured) for (const panel of panels) panel.measure();
    this.#measured = true;
    for (const panel of panels) await panel.layOut();
  }

  draw(moment, answers) {
    for (const panel of this.panels.values()) panel.draw(moment, answers);
  }
}
