/** The rows of panels. A panel lives as long as its id is in the scene. */

import { hasWebGL } from "./axes.js";
import { changed, element } from "./dom.js";
import { Panel } from "./panel.js";

export class Board {
  node = element("div.sw-board");
  /** @type {Map<string, Panel>} */ panels = new Map();
  #measured = false;

  /** @param {import("./colours.js").Colours} colours @param {Send} send */
  constructor(colours, send) {
    this.colours = colours;
    this.send = send;
  }

  /** @param {Spec.Row[]} rows */
  update(rows, settled = true) {
    const drawable = rows.map((row) =>
      row.panels.map((spec) => (spec.instead && !hasWebGL() ? spec.instead : spec)),
    );
    this.node.hidden = !drawable.flat().length;
    const ids = drawable.flat().map((spec) => spec.id);
    for (const [id, panel] of this.panels) {
      if (ids.includes(id)) continue;
      panel.destroy();
      this.panels.delete(id);
    }
    const nodeOf = (/** @type {Spec.Panel} */ spec) => {
      const panel = this.panels.get(spec.id) ?? new Panel(spec, this.colours, this.send);
      this.panels.set(spec.id, panel);
      panel.update(spec, settled);
      return panel.node;
    };
    const nodes = drawable.map((row) => row.map(nodeOf));

    const arrangement = drawable.map((row) => row.map(({ id, weight }) => [id, weight]));
    if (!changed(this.node, arrangement)) return;
    this.#measured = false;
    this.node.replaceChildren(
      ...nodes.map((row, i) => {
        const node = element("div.sw-row", {}, ...row);
        node.style.flexGrow = String(rows[i].weight);
        return node;
      }),
    );
  }

  /** Measuring forces a layout, so it is done only when sizes may have changed. */
  async layOut(/** @type {boolean} */ resized) {
    const panels = [...this.panels.values()];
    if (resized || !this.#measured) for (const panel of panels) panel.measure();
    this.#measured = true;
    for (const panel of panels) await panel.layOut();
  }

  /** @param {import("./clock.js").Moment} moment @param {boolean} answers */
  draw(moment, answers) {
    for (const panel of this.panels.values()) panel.draw(moment, answers);
  }

  write(/** @type {boolean} */ ended) {
    for (const panel of this.panels.values()) panel.write(ended);
  }
}
