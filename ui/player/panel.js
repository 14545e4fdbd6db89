/** One chart: a Plotly figure, a canvas of still marks, a canvas of moving ones, and handles. */

import { axesOf, bareAxes, isIn, plot, unplot } from "./axes.js";
import { css } from "./colours.js";
import { changed, contextOf, element, setText } from "./dom.js";
import { Handles } from "./handles.js";
import { holdsStill, KINDS } from "./marks.js";
import { remarkAt } from "./payload.js";
import { fonts, Pen } from "./pen.js";

const CLICK_PIXELS = 8;
const STRIPE = 4; // along the top of a panel that has a colour of its own

export class Panel {
  title = element("span.sw-title");
  badge = element("span.sw-badge.sw-answer");
  keys = element("span.sw-keys");
  figure = element("div.sw-figure", { role: "img" });
  still = element("canvas");
  moving = element("canvas.sw-moving");
  area = element("div.sw-area", {}, this.figure, this.still, this.moving);
  caption = element("figcaption", {}, this.title, this.badge, this.keys);
  node = element("figure.sw-panel", {}, this.caption, this.area);
  size = { width: 0, height: 0 };
  /** @type {import("./axes.js").Axes | undefined} */ axes;
  /** @type {Map<string | undefined, Handles>} */ #handles = new Map();
  #plotted = "";
  #moment = { frame: 0, blend: 0 };
  #answers = true;
  #animated = false;
  #pressed = [0, 0];
  /** @type {number | undefined} */ #lit;

  /** @param {Spec.Panel} spec @param {import("./colours.js").Colours} colours @param {Send} send */
  constructor(spec, colours, send) {
    this.spec = spec;
    this.colours = colours;
    this.send = send;
    this.figure.onpointerdown = ({ clientX, clientY }) => (this.#pressed = [clientX, clientY]);
    this.figure.onclick = (event) => this.#click(event);
  }

  /** Nothing is drawn until `layOut`. @param {Spec.Panel} spec @param {boolean} settled */
  update(spec, settled) {
    this.spec = spec;
    this.#animated = !spec.marks.every(holdsStill);
    this.node.classList.toggle("sw-bare", !spec.figure);
    this.node.classList.toggle("sw-clickable", Boolean(spec.click));
    const allAnswers = spec.marks.length > 0 && spec.marks.every((mark) => mark.answer);
    this.node.classList.toggle("sw-all-answers", allAnswers);
    setText(this.title, `${spec.title}${spec.click?.hint ?? ""}`);
    if (changed(this.keys, spec.keys)) this.keys.replaceChildren(...spec.keys.map(keyEntry));

    for (const [id, handles] of this.#handles) {
      if (spec.handles.some((each) => each.id === id)) continue;
      handles.node.remove();
      this.#handles.delete(id);
    }
    for (const each of spec.handles) {
      const handles = this.#handles.get(each.id) ?? this.#newHandles(each);
      handles.update(each, settled);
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

  draw(moment = this.#moment, answers = this.#answers) {
    const revealed = answers !== this.#answers;
    [this.#moment, this.#answers] = [moment, answers];
    if (revealed) this.#paint(this.still, true);
    if (this.#animated) this.#paint(this.moving, false);
  }

  /** Show the marks of one row of a sheet, or of none. @param {number} [row] */
  light(row) {
    this.#lit = row;
    this.#paint(this.moving, false);
  }

  /** The words that depend on the frame. @param {number} frame @param {boolean} ended */
  write(frame, ended) {
    const { badge, meanwhile, summary, title } = this.spec;
    const now = ended ? badge : remarkAt(meanwhile, frame);
    const described = this.#answers ? summary : title;
    if (!changed(this.badge, [now, described])) return;
    setText(this.badge, now?.heading ?? "");
    this.badge.dataset.tone = now?.tone ?? "";
    this.figure.ariaLabel = described;
  }

  destroy() {
    unplot(this.figure);
    this.axes = undefined;
  }

  #newHandles(/** @type {Spec.Handles} */ spec) {
    const handles = new Handles(spec, this.axes ?? bareAxes(this.size), (points, live) => {
      this.draw();
      this.send({ type: "Gesture", name: spec.id, points, live });
    });
    this.#handles.set(spec.id, handles);
    this.area.append(handles.node);
    return handles;
  }

  /** A 3D camera settles a frame after it reports. */
  #follow() {
    this.#align();
    requestAnimationFrame(() => this.axes && this.#align());
  }

  #align() {
    this.axes = this.spec.figure ? axesOf(this.figure) : bareAxes(this.size, this.spec.ranges);
    for (const handles of this.#handles.values()) handles.place(this.axes);
    this.#paint(this.still, true);
    this.#paint(this.moving, false);
  }

  /** @param {HTMLCanvasElement} canvas @param {boolean} still */
  #paint(canvas, still) {
    if (!this.axes) return;
    const ratio = devicePixelRatio;
    const [width, height] = [this.size.width, this.size.height].map((x) => Math.round(x * ratio));
    const context = contextOf(canvas);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      fonts.delete(context); // a resized canvas forgets it
    }
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, width, height);
    const pen = new Pen(context, this.axes, this.colours);
    const dragged = (/** @type {string | undefined} */ id) => {
      const handles = this.#handles.get(id);
      return handles?.ahead ? handles.onScreen() : undefined;
    };
    for (const mark of this.spec.marks) {
      const wanted = holdsStill(mark) === still && (this.#answers || !mark.answer);
      if (wanted && (mark.lit ?? this.#lit) === this.#lit)
        KINDS[mark.kind](pen, mark, this.#moment, dragged);
    }
    pen.finish();
    if (!still || !this.spec.role) return;
    context.fillStyle = this.colours.of(this.spec.role);
    context.fillRect(0, 0, width, STRIPE * this.colours.unit);
  }

  /** The end of a drag is no click, and a double click is one. */
  #click(/** @type {MouseEvent} */ { clientX, clientY, detail }) {
    const moved = Math.hypot(clientX - this.#pressed[0], clientY - this.#pressed[1]);
    if (!this.spec.click || !this.axes || detail > 1 || moved > CLICK_PIXELS) return;
    const corner = this.area.getBoundingClientRect();
    const place = [clientX - corner.left, clientY - corner.top];
    if (!isIn(this.axes, place)) return;
    this.send({ type: "Gesture", name: this.spec.click.id, points: [this.axes.toData(...place)] });
  }
}

function keyEntry(/** @type {Spec.Key} */ { symbol, role, text }) {
  const swatch = element("span", { ariaHidden: "true" }, symbol);
  swatch.style.color = css(role);
  return element("span", {}, swatch, ` ${text}`);
}
