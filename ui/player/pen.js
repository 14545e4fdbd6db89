/** Strokes and labels on a canvas, kept inside the plot area. */

import { isIn, nearestIn } from "./axes.js";
import { clamp } from "./dom.js";

/** The font that each canvas has. Setting one makes the browser update the page's styles first. */
export const fonts = new WeakMap();

export class Pen {
  /** @type {[string, number[], string, string][]} */ #labels = [];
  /** @type {number[][]} The middle and half the size of each one drawn. */ #plates = [];

  /**
   * @param {CanvasRenderingContext2D} context @param {import("./axes.js").Axes} axes
   * @param {import("./colours.js").Colours} colours
   */
  constructor(context, axes, colours) {
    this.context = context;
    this.axes = axes;
    this.colours = colours;
    this.unit = colours.unit;
  }

  inside = (/** @type {number[]} */ place) => isIn(this.axes, place);

  /**
   * The part of a segment that is in view, or null. A diverging run has ends 10¹⁰⁰ pixels away,
   * which a canvas cannot draw. @param {number[]} from @param {number[]} to
   */
  visible(from, to) {
    if (this.inside(from) && this.inside(to)) return [from, to];
    const reversed = Math.hypot(...from) > Math.hypot(...to); // measure from the nearer end
    const [[x, y], far] = reversed ? [to, from] : [from, to];
    const [dx, dy] = [far[0] - x, far[1] - y];
    const { left, right, top, bottom } = this.axes;
    const across = [(left - x) / dx, (right - x) / dx];
    const down = [(top - y) / dy, (bottom - y) / dy];
    const enter = Math.max(0, Math.min(...across), Math.min(...down));
    const leave = Math.min(1, Math.max(...across), Math.max(...down));
    if (!(enter < leave)) return null;
    const ends = [enter, leave].map((share) => [x + share * dx, y + share * dy]);
    if (!ends.every((end) => this.inside(end))) return null;
    return reversed ? ends.reverse() : ends;
  }

  /** Straight segments; returns those in view. @param {number[][]} points @param {string} role */
  polyline(points, role, { width = 2, dash = false } = {}) {
    const { context, unit } = this;
    const segments = [];
    let from = points[0];
    let tip = null;
    context.beginPath();
    for (let i = 1; i < points.length; i++) {
      const to = points[i];
      const tiny = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) < 0.7;
      if (tiny && i < points.length - 1) continue;
      const segment = this.visible(from, to);
      from = to;
      if (!segment) continue;
      if (segment[0] !== tip) context.moveTo(segment[0][0], segment[0][1]);
      tip = segment[1];
      context.lineTo(tip[0], tip[1]);
      segments.push(segment);
    }
    context.setLineDash(dash ? [7 * unit, 5 * unit] : []);
    this.stroke(role, width);
    context.setLineDash([]);
    return segments;
  }

  /** @param {string} role @param {number} width */
  stroke(role, width) {
    this.context.strokeStyle = this.colours.of(role);
    this.context.lineWidth = width * this.unit;
    this.context.lineJoin = "bevel";
    this.context.stroke();
  }

  fill(/** @type {string} */ role) {
    this.context.fillStyle = this.colours.of(role);
    this.context.fill();
  }

  /** Add to the path. @param {number[]} place @param {string} shape @param {number} size */
  symbol([x, y], shape, size) {
    const { context } = this;
    const radius = size * this.unit;
    if (shape === "cross") {
      for (const lean of [radius, -radius]) {
        context.moveTo(x - radius, y - lean);
        context.lineTo(x + radius, y + lean);
      }
    } else if (shape === "tick") {
      context.moveTo(x, y - radius);
      context.lineTo(x, y + radius);
    } else if (shape === "square") {
      context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    } else {
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
  }

  /**
   * An arrowhead at the edge, pointing out of view; returns where it is.
   * @param {number[]} place @param {string} role
   */
  arrow([x, y], role) {
    const { context, unit } = this;
    const at = nearestIn(this.axes, [x, y], 9 * unit);
    context.save();
    context.translate(at[0], at[1]);
    context.rotate(Math.atan2(Math.sign(y - at[1]), Math.sign(x - at[0])));
    context.beginPath();
    context.moveTo(8 * unit, 0);
    context.lineTo(-5 * unit, 6 * unit);
    context.lineTo(-5 * unit, -6 * unit);
    this.fill(role);
    context.restore();
    return at;
  }

  /** Draw only inside the plot area. @param {() => void} draw */
  clipped(draw) {
    const { context, axes } = this;
    context.save();
    context.beginPath();
    context.rect(axes.left, axes.top, axes.right - axes.left, axes.bottom - axes.top);
    context.clip();
    context.beginPath();
    draw();
    context.restore();
  }

  /**
   * Lines of text beside a place. They wait for `finish`, so that no later mark crosses them.
   * @param {string} text @param {number[]} place @param {string} role
   */
  label(text, place, role, side = "above") {
    this.#labels.push([text, place, role, side]);
  }

  finish() {
    for (const each of this.#labels.splice(0)) this.#plate(...each);
  }

  /**
   * On a plate, so that it reads over anything; never cut off, and never over another.
   * @param {string} text @param {number[]} place @param {string} role @param {string} side
   */
  #plate(text, [x, y], role, side) {
    const { context, unit } = this;
    const { left, right, top, bottom } = this.axes;
    this.#type(600, 13);
    const lines = text.split("\n");
    const half = Math.max(...lines.map((each) => context.measureText(each).width)) / 2 + 3 * unit;
    const tall = (8 * lines.length + 0.5) * unit;
    const across = side.includes("right") ? 1 : side.includes("left") ? -1 : 0;
    const down = side.includes("below") ? 1 : side.includes("above") ? -1 : 0;
    const atX = clamp(x + across * (half + (down ? 3 : 8) * unit), left + half, right - half);
    let atY = clamp(y + down * (tall + 7 * unit), top + tall, bottom - tall);
    for (const [otherX, otherY, otherHalf, otherTall] of this.#plates) {
      const apart = tall + otherTall;
      if (Math.abs(atX - otherX) < half + otherHalf && Math.abs(atY - otherY) < apart)
        atY = clamp(otherY + (atY < otherY ? -apart : apart), top + tall, bottom - tall);
    }
    this.#plates.push([atX, atY, half, tall]);
    const [colour] = role.split("/");
    context.beginPath();
    context.rect(atX - half, atY - tall, 2 * half, 2 * tall);
    this.fill("paper/0.82");
    // The ordered scale runs too near the paper's colour to write in.
    const scaled = colour.startsWith("scale:");
    if (scaled) this.stroke(colour, 1.5);
    context.fillStyle = this.colours.of(scaled ? "ink" : colour);
    lines.forEach((line, i) => {
      context.fillText(line, atX, atY + 16 * unit * (i - (lines.length - 1) / 2));
    });
  }

  /**
   * Quiet text, centred on a place and turned by `angle`.
   * @param {string} text @param {number[]} place @param {number} angle @param {string} role
   */
  caption(text, [x, y], angle, role, size = 12) {
    const { context } = this;
    this.#type(500, size);
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    Object.assign(context, { lineJoin: "round", lineWidth: 3.5 * this.unit });
    context.strokeStyle = this.colours.of("paper/0.7");
    context.strokeText(text, 0, 0);
    context.fillStyle = this.colours.of(role);
    context.fillText(text, 0, 0);
    context.restore();
  }

  /** @param {number} weight @param {number} size */
  #type(weight, size) {
    const { context } = this;
    const font = `${weight} ${size * this.unit}px ${this.colours.font}`;
    if (fonts.get(context) !== font) fonts.set(context, (context.font = font));
    Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  }
}
