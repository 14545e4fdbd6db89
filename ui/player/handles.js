/** Things to drag on a panel, by pointer or by arrow keys. They report places, and no more. */

import { css } from "./colours.js";
import { clamp, element } from "./dom.js";

/**
 * @typedef {object} HandleSpec
 * @property {string} id
 * @property {number[][]} points
 * @property {string} role
 * @property {string} label
 * @property {"x"|"y"} [only] The one direction in which they move.
 * @property {boolean} [joined] The line through the two can be dragged too.
 * @property {number} [fewest] If set, a double click or Delete removes one, down to this many.
 */

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Handles {
  node = element("div.sw-handles");
  /** Whether the places here are newer than the scene's. */
  ahead = false;
  #grabbed = false;
  #buttons = [];
  #bar = element("div.sw-bar");

  /** @param {(id: string, points: number[][], live: boolean) => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    this.#draggable(this.#bar, [0, 1]);
  }

  /** @param {HandleSpec} spec */
  update(spec, settled) {
    this.spec = spec;
    if (this.points && (this.#grabbed || (this.ahead && !settled))) return;
    this.ahead = false;
    this.points = spec.points;
    this.node.style.color = css(spec.role);
    this.node.dataset.handles = spec.id;
    this.#count();
  }

  /** @param {import("./axes.js").Axes} axes */
  place(axes) {
    this.axes = axes;
    const places = this.onScreen();
    places.forEach(([x, y], i) => {
      const at = [clamp(x, axes.left, axes.right), clamp(y, axes.top, axes.bottom)];
      this.#buttons[i].style.translate = `${at[0]}px ${at[1]}px`;
    });
    if (!this.spec.joined) return;
    const [[x0, y0], [x1, y1]] = places;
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
    if (joined && !this.#bar.parentNode) this.node.prepend(this.#bar);
    while (this.#buttons.length > this.points.length) this.#buttons.pop().remove();
    while (this.#buttons.length < this.points.length) {
      const index = this.#buttons.length;
      const button = element(fewest ? "button.sw-handle.sw-small" : "button.sw-handle", {
        onkeydown: (event) => this.#key(event, index),
        ondblclick: () => this.#remove(index),
      });
      this.#draggable(button, [index]);
      this.#buttons.push(this.node.appendChild(button));
    }
    this.#buttons.forEach((button, i) => {
      button.title = button.ariaLabel = this.points.length > 1 ? `${label} (${i + 1})` : label;
    });
  }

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
    const { left, right, top, bottom } = this.axes;
    return this.onScreen().map(([x, y]) => [clamp(x, left, right), clamp(y, top, bottom)]);
  }

  #shift(indices, origins, [dx, dy], live) {
    const { left, right, top, bottom, toData } = this.axes;
    const { only } = this.spec;
    this.points = this.points.map((point, i) => {
      if (!indices.includes(i)) return point;
      const [x, y] = toData(
        clamp(origins[i][0] + dx, left, right),
        clamp(origins[i][1] + dy, top, bottom),
      );
      return [only === "y" ? point[0] : x, only === "x" ? point[1] : y];
    });
    this.#report(live);
  }

  #remove(index) {
    if (!(this.points.length > this.spec.fewest)) return;
    this.points = this.points.filter((_, i) => i !== index);
    this.#count();
    this.#report(false);
  }

  #report(live) {
    this.ahead = true;
    this.place(this.axes);
    this.onMove(this.spec.id, this.points, live);
  }
}
