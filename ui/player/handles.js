/** Things to drag on a panel, by pointer or by arrow keys. They report places, and no more. */

import { nearestIn } from "./axes.js";
import { css } from "./colours.js";
import { element } from "./dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Handles {
  node = element("div.sw-handles");
  /** Whether the places here are newer than the scene's. */
  ahead = false;
  #grabbed = false;
  #clicked = -1;
  /** @type {HTMLButtonElement[]} */ #buttons = [];
  #bar = element("div.sw-bar");

  /**
   * @param {Spec.Handles} spec @param {import("./axes.js").Axes} axes
   * @param {(points: number[][], live: boolean) => void} onMove
   */
  constructor(spec, axes, onMove) {
    this.spec = spec;
    this.points = spec.points;
    this.axes = axes;
    this.onMove = onMove;
    this.#draggable(this.#bar, [0, 1]);
  }

  /** @param {Spec.Handles} spec @param {boolean} settled */
  update(spec, settled) {
    this.spec = spec;
    if (this.#grabbed && spec.only === "x") {
      // The scene says how high it is, so that it rides along a curve.
      this.points = this.points.map(([x], i) => [x, spec.points[i][1]]);
    }
    if (this.#grabbed || (this.ahead && !settled)) return;
    this.ahead = false;
    this.points = spec.points;
    this.node.style.color = css(spec.role);
    this.node.dataset.handles = spec.id;
    this.#count();
  }

  /** @param {import("./axes.js").Axes} axes */
  place(axes) {
    this.axes = axes;
    this.#origins().forEach(([x, y], i) => {
      this.#buttons[i].style.translate = `${x}px ${y}px`;
    });
    if (!this.spec.joined) return;
    const [[x0, y0], [x1, y1]] = this.onScreen();
    Object.assign(this.#bar.style, {
      translate: `${x0}px ${y0}px`,
      rotate: `${Math.atan2(y1 - y0, x1 - x0)}rad`,
      width: `${Math.min(Math.hypot(x1 - x0, y1 - y0), 2000)}px`,
    });
  }

  onScreen() {
    return this.points.map((point) => this.axes.toScreen(...point));
  }

  /** One button for each point. Existing ones stay, and so keep the keyboard's focus. */
  #count() {
    const { label, joined, fewest } = this.spec;
    if (this.#buttons.length !== this.points.length) this.#clicked = -1;
    if (joined && !this.#bar.parentNode) this.node.prepend(this.#bar);
    while (this.#buttons.length > this.points.length) this.#buttons.pop()?.remove();
    while (this.#buttons.length < this.points.length) {
      const index = this.#buttons.length;
      const button = element(fewest ? "button.sw-handle.sw-small" : "button.sw-handle", {
        onkeydown: (event) => this.#key(event, index),
        onclick: ({ detail }) => {
          // The first click of a double one may have made this very point.
          if (detail === 2 && this.#clicked === index) this.#remove(index);
          this.#clicked = detail === 1 ? index : -1;
        },
      });
      this.#draggable(button, [index]);
      this.#buttons.push(this.node.appendChild(button));
    }
    this.#buttons.forEach((button, i) => {
      button.title = button.ariaLabel = this.points.length > 1 ? `${label} (${i + 1})` : label;
    });
  }

  /** @param {HTMLElement} node @param {number[]} indices */
  #draggable(node, indices) {
    node.onpointerdown = (down) => {
      const origins = this.#origins();
      let moved = false;
      node.setPointerCapture(down.pointerId);
      node.onpointermove = ({ clientX, clientY }) => {
        const shift = [clientX - down.clientX, clientY - down.clientY];
        if (!moved && Math.hypot(...shift) < 2) return;
        this.#grabbed = moved = true;
        this.#shift(indices, origins, shift, true);
      };
      node.onlostpointercapture = () => {
        node.onpointermove = null;
        this.#grabbed = false;
        if (moved) this.#report(false);
      };
    };
  }

  /** @param {KeyboardEvent} event @param {number} index */
  #key(event, index) {
    const direction = ARROWS[event.key];
    if (direction) {
      const shift = direction.map((each) => each * (event.shiftKey ? 25 : 5));
      this.#shift([index], this.#origins(), shift, false);
    } else if (event.key === "Delete" || event.key === "Backspace") this.#remove(index);
    else return;
    event.preventDefault();
  }

  /** Where the handles are seen to be: one that is out of view waits at the edge. */
  #origins() {
    return this.onScreen().map((place) => nearestIn(this.axes, place));
  }

  /**
   * @param {number[]} indices @param {number[][]} origins @param {number[]} shift
   * @param {boolean} live
   */
  #shift(indices, origins, [dx, dy], live) {
    const { only } = this.spec;
    this.points = this.points.map((point, i) => {
      if (!indices.includes(i)) return point;
      const place = nearestIn(this.axes, [origins[i][0] + dx, origins[i][1] + dy]);
      const [x, y] = this.axes.toData(...place);
      return [only === "y" ? point[0] : x, only === "x" ? point[1] : y];
    });
    this.#report(live);
  }

  #remove(/** @type {number} */ index) {
    if (this.points.length <= (this.spec.fewest ?? Infinity)) return;
    this.points = this.points.filter((_, i) => i !== index);
    this.#count();
    this.#report(false);
  }

  #report(/** @type {boolean} */ live) {
    this.ahead = true;
    this.place(this.axes);
    this.onMove(this.points, live);
  }
}
