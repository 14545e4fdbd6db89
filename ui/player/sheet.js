/**
 * A panel of words, formulas or a table, whose numbers follow the frame. In its markup:
 *
 *     data-row="2"     pointing at it lights the marks with `lit` 2
 *     data-from="a"    on each new frame, it drops from the element with data-source="a"
 *     data-setting     around fields and buttons: see `Fields`
 */

import { element, setText } from "./dom.js";
import { Fields } from "./fields.js";
import { Markup } from "./markup.js";

const DROP_MS = 450;
const SMALLEST = 0.7; // of the usual type; past that, the sheet scrolls

export class Sheet {
  title = element("span.sw-title");
  content = new Markup(element("div"), { steady: true });
  #body = element("div.sw-content", {}, this.content.node);
  node = element("figure.sw-panel.sw-sheet", {}, element("figcaption", {}, this.title), this.#body);
  #frame = -1;
  #turned = 0;
  #fitted = false;

  /** @param {Send} send @param {(row?: number) => void} light Shows the marks of a row. */
  constructor(send, light) {
    const { node } = this.content;
    this.light = light;
    this.fields = new Fields(node, send);
    this.#body.append(this.fields.replies.node);
    node.onpointerover = ({ target }) => this.#point(target, document.activeElement);
    node.onpointerleave = () => this.#point(document.activeElement);
    node.addEventListener("focusin", ({ target }) => this.#point(target));
    node.addEventListener("focusout", () => this.#point());
  }

  /** @param {Spec.Panel} spec @param {boolean} settled */
  update({ title, sheet }, settled) {
    setText(this.title, title);
    if (sheet && this.fields.update(sheet, settled, this.content)) {
      this.#point(document.activeElement);
      this.#fitted = false;
    }
  }

  measure() {
    this.#fitted = false;
  }

  /** Smaller type, if that is what it takes to show it all. Its numbers must be written first. */
  layOut() {
    if (this.#fitted) return;
    this.#fitted = true;
    const body = this.#body;
    const overflows = () =>
      body.scrollWidth > body.clientWidth || body.scrollHeight > body.clientHeight;
    for (const drop of body.getAnimations({ subtree: true })) drop.finish(); // it may stick out
    body.style.fontSize = "";
    for (let share = 0.95; share >= SMALLEST && overflows(); share -= 0.05) {
      body.style.fontSize = `${share}em`;
    }
  }

  write(/** @type {number} */ frame) {
    this.content.draw(frame);
    this.fields.replies.draw(frame);
    if (frame === this.#frame) return;
    const now = performance.now();
    // Once frames come faster than a drop takes, the numbers stay where they can be read.
    if (now - this.#turned > DROP_MS) this.#drop();
    [this.#frame, this.#turned] = [frame, now];
  }

  /** Light the first of these that is in a row. @param {(EventTarget | null)[]} candidates */
  #point(...candidates) {
    const rows = [...this.content.node.querySelectorAll("[data-row]")];
    const [row] = candidates.flatMap((each) =>
      rows.filter((row) => each instanceof Node && row.contains(each)),
    );
    const lit = row?.getAttribute("data-row");
    for (const each of rows) each.classList.toggle("sw-lit", each.getAttribute("data-row") === lit);
    this.light(lit ? Number(lit) : undefined);
  }

  #drop() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const each of this.node.querySelectorAll("[data-from]")) {
      const source = this.node.querySelector(`[data-source="${each.getAttribute("data-from")}"]`);
      if (!source) continue;
      const [from, to] = [source, each].map((node) => node.getBoundingClientRect());
      const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
      each.animate({ transform }, { duration: DROP_MS, easing: "ease-in-out" });
    }
  }
}
