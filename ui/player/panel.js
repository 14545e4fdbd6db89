/** One chart: a Plotly figure, a canvas of still marks, a canvas of moving ones, and handles. */

import { axesOf, bareAxes, plot, unplot } from "./axes.js";
import { css } from "./colours.js";
import { element, setText } from "./dom.js";
import { Handles } from "./handles.js";
import { drawMarks, holdsStill } from "./marks.js";
import { Pen } from "./pen.js";

export class Panel {
  title = element("span.sw-title");
  badge = element("span.sw-badge.sw-answer");
  keys = element("span.sw-keys");
  figure = element("div.sw-figure", { role: "img" });
  still = element("canvas");
  moving = element("canvas.sw-moving");
  area = element("div.sw-area", {}, this.figure, this.still, this.moving);
  node = element(
    "figure.sw-panel",
    {},
    element("figcaption", {}, this.title, this.badge, this.keys),
    this.area,
  );
  /** @type {Map<string, Handles>} */
  #handles = new Map();
  #plotted = "";
  #moment = { frame: 0, blend: 0 };
  #answers = true;
  #animated = false;

  /**
   * @param {import("./colours.js").Colours} colours
   * @param {(event: object) => void} send
   */
  constructor(colours, send) {
    Object.assign(this, { colours, send });
    this.figure.onclick = (event) => this.#click(event);
  }

  /** Take a new description. Nothing is drawn until `layOut`. */
  update(spec, settled) {
    this.spec = spec;
    this.#animated = !spec.marks.every(holdsStill);
    this.node.dataset.panel = spec.id;
    this.node.style.flexGrow = spec.weight;
    this.node.classList.toggle("sw-bare", !spec.figure);
    this.node.classList.toggle("sw-clickable", Boolean(spec.click));
    this.figure.ariaLabel = spec.summary;
    setText(this.title, spec.title);
    this.title.style.color = spec.role ? css(spec.role) : "";
    setText(this.badge, spec.badge?.text ?? "");
    this.badge.dataset.tone = spec.badge?.tone ?? "";
    const keys = JSON.stringify(spec.keys);
    if (keys !== this.keys.shown) this.keys.replaceChildren(...spec.keys.map(keyEntry));
    this.keys.shown = keys;

    for (const [id, handles] of this.#handles) {
      if (spec.handles.some((each) => each.id === id)) continue;
      handles.node.remove();
      this.#handles.delete(id);
    }
    for (const each of spec.handles) {
      if (!this.#handles.has(each.id)) {
        const handles = new Handles((id, points, live) => {
          this.draw();
          this.send({ gesture: { id, points }, live });
        });
        this.#handles.set(each.id, handles);
        this.area.append(handles.node);
      }
      this.#handles.get(each.id).update(each, settled);
    }
  }

  measure() {
    this.size = { width: this.area.clientWidth, height: this.area.clientHeight };
  }

  /** Draw the figure if it, the size or the theme is new; then the marks. */
  async layOut() {
    const { spec, size, colours } = this;
    if (size.width < 20 || size.height < 20) return;
    const plotted = [spec.figure?.key, size.width, size.height, colours.theme].join();
    if (spec.figure && plotted !== this.#plotted) {
      await plot(this.figure, spec.figure, size, colours, () => this.#follow());
    }
    if (!spec.figure) unplot(this.figure);
    this.#plotted = plotted;
    this.#align();
  }

  /** @param {import("./clock.js").Moment} moment */
  draw(moment = this.#moment, answers = this.#answers) {
    const revealed = answers !== this.#answers;
    [this.#moment, this.#answers] = [moment, answers];
    if (revealed) this.#paint(this.still, true);
    if (this.#animated) this.#paint(this.moving, false);
  }

  destroy() {
    unplot(this.figure);
    this.axes = null;
    this.node.remove();
  }

  /** A 3D camera settles a frame after it reports. */
  #follow() {
    this.#align();
    requestAnimationFrame(() => this.axes && this.#align());
  }

  #align() {
    this.axes = this.spec.figure ? axesOf(this.figure) : bareAxes(this.spec.ranges, this.size);
    for (const handles of this.#handles.values()) handles.place(this.axes);
    this.#paint(this.still, true);
    this.#paint(this.moving, false);
  }

  #paint(canvas, still) {
    if (!this.axes) return;
    const ratio = devicePixelRatio;
    const [width, height] = [this.size.width, this.size.height].map((x) => Math.round(x * ratio));
    const context = canvas.getContext("2d");
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      context.chosenFont = null; // a resized canvas forgets it
    }
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    const marks = this.spec.marks.filter(
      (mark) => holdsStill(mark) === still && (this.#answers || !mark.answer),
    );
    const dragged = (id) => {
      const handles = this.#handles.get(id);
      return handles?.ahead ? handles.onScreen() : undefined;
    };
    drawMarks(new Pen(context, this.axes, this.colours), marks, this.#moment, dragged);
  }

  #click({ clientX, clientY }) {
    if (!this.spec.click || !this.axes) return;
    const corner = this.area.getBoundingClientRect();
    const place = [clientX - corner.left, clientY - corner.top];
    if (!new Pen(null, this.axes, this.colours).inside(place)) return;
    this.send({ gesture: { id: this.spec.click, points: [this.axes.toData(...place)] } });
  }
}

function keyEntry({ symbol, role, text }) {
  const swatch = element("span", { "aria-hidden": "true" }, symbol);
  swatch.style.color = css(role);
  return element("span", {}, swatch, ` ${text}`);
}
