/** Strokes and labels on a canvas, kept inside the plot area. */

import { clamp } from "./dom.js";

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./axes.js").Axes} axes
   * @param {import("./colours.js").Colours} colours
   */
  constructor(context, axes, colours) {
    Object.assign(this, { context, axes, colours, unit: colours.unit });
  }

  inside([x, y]) {
    const { left, right, top, bottom } = this.axes;
    return x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;
  }

  /**
   * The part of a segment that is in view, or null. A diverging run has ends 10¹⁰⁰ pixels away,
   * which a canvas cannot draw.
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

  /** Straight segments through `points`; returns those in view. */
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
      if (segment[0] !== tip) context.moveTo(...segment[0]);
      context.lineTo(...(tip = segment[1]));
      segments.push(segment);
    }
    context.setLineDash(dash ? [7 * unit, 5 * unit] : []);
    this.stroke(role, width);
    context.setLineDash([]);
    return segments;
  }

  stroke(role, width) {
    this.context.strokeStyle = this.colours.of(role);
    this.context.lineWidth = width * this.unit;
    this.context.lineJoin = "bevel";
    this.context.stroke();
  }

  fill(role) {
    this.context.fillStyle = this.colours.of(role);
    this.context.fill();
  }

  /** Add one symbol to the current path. */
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

  /** An arrowhead at the edge, pointing to somewhere out of view; returns where it is. */
  arrow([x, y], role) {
    const { context, unit } = this;
    const { left, right, top, bottom } = this.axes;
    const margin = 9 * unit;
    const at = [clamp(x, left + margin, right - margin), clamp(y, top + margin, bottom - margin)];
    context.save();
    context.translate(...at);
    context.rotate(Math.atan2(Math.sign(y - at[1]), Math.sign(x - at[0])));
    context.beginPath();
    context.moveTo(8 * unit, 0);
    context.lineTo(-5 * unit, 6 * unit);
    context.lineTo(-5 * unit, -6 * unit);
    this.fill(role);
    context.restore();
    return at;
  }

  /** Text beside a place, on a halo so that it reads over anything, and never cut off. */
  label(text, [x, y], role, side = "above") {
    const { context, unit, colours } = this;
    const { left, right, top, bottom } = this.axes;
    const font = `600 ${13 * unit}px ${colours.font}`;
    // Setting a font makes the browser bring the page's styles up to date first.
    if (context.chosenFont !== font) context.font = context.chosenFont = font;
    const half = context.measureText(text).width / 2 + 3;
    const across = side.includes("right") ? 1 : side.includes("left") ? -1 : 0;
    const down = side.includes("below") ? 1 : side.includes("above") ? -1 : 0;
    const at = [
      clamp(x + across * (half + (down ? 1 : 7) * unit), left + half, right - half),
      clamp(y + down * 15 * unit, top + 9 * unit, bottom - 9 * unit),
    ];
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    context.strokeStyle = colours.of("paper/0.85");
    context.lineWidth = 4 * unit;
    context.strokeText(text, ...at);
    context.fillStyle = colours.of(role.split("/")[0]);
    context.fillText(text, ...at);
  }
}
