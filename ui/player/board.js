/** The rows of panels. A panel lives as long as its id is in the scene. */

import { hasWebGL } from "./axes.js";
import { changed, element } from "./dom.js";
import { Editor } from "./editor.js";
import { Panel } from "./panel.js";
import { Sheet } from "./sheet.js";

export class Board {
  node = element("div.sw-board");
  /** @type {Map<string, Panel | Sheet | Editor>} */ panels = new Map();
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
      if (panel instanceof Panel) panel.destroy();
      panel.node.remove();
      this.panels.delete(id);
    }
    const nodeOf = (/** @type {Spec.Panel} */ spec) => {
      const panel = this.panels.get(spec.id) ?? this.#create(spec);
      this.panels.set(spec.id, panel);
      panel.node.dataset.panel = spec.id;
      panel.node.style.flexGrow = String(spec.weight);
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

  get charts() {
    return [...this.panels.values()].filter((panel) => panel instanceof Panel);
  }

  /** Measuring forces a layout, so it is done only when sizes may have changed. */
  async layOut(/** @type {boolean} */ resized) {
    const panels = [...this.panels.values()].filter((panel) => "layOut" in panel);
    if (resized || !this.#measured) for (const panel of panels) panel.measure();
    this.#measured = true;
    for (const panel of panels) await panel.layOut();
  }

  /** @param {import("./clock.js").Moment} moment @param {boolean} answers */
  draw(moment, answers) {
    for (const panel of this.charts) panel.draw(moment, answers);
  }

  /** @param {number} frame @param {boolean} ended */
  write(frame, ended) {
    for (const panel of this.panels.values()) panel.write(frame, ended);
  }

  #create(/** @type {Spec.Panel} */ spec) {
    if (spec.editor) return new Editor(this.send);
    if (!spec.sheet) return new Panel(spec, this.colours, this.send);
    return new Sheet(this.send, (row) => {
      for (const chart of this.charts) chart.light(row);
    });
  }
}
