/** The kinds of mark. Each draws numbers that Python computed; none knows what they mean. */

import { nearestIn } from "./axes.js";
import { clamp } from "./dom.js";
import { valueAt, valueNow } from "./payload.js";

/** @import { Pen } from "./pen.js" */
/** @import { Moment } from "./clock.js" */
/** @typedef {(id?: string) => number[][] | undefined} Dragged Handles in the hand, on screen. */
/** @typedef {(pen: Pen, mark: Spec.Mark, moment: Moment, dragged: Dragged) => void} Kind */

/**
 * Where on screen the mark's points are now.
 * @param {Spec.Mark} mark @param {Pen} pen @param {Moment} moment
 */
function places({ x, y, z, jumps }, { axes }, { frame, blend }) {
  const moment = { frame, blend: jumps ? 0 : blend };
  return Array.from({ length: Math.max(x.width, y.width) }, (_, i) =>
    axes.toScreen(valueNow(x, moment, i), valueNow(y, moment, i), z ? valueNow(z, moment) : 0),
  );
}

/** @type {WeakMap<Spec.Mark, {axes: object, places: number[][]}>} */
const histories = new WeakMap();

/** Where on screen a one-point mark is in every frame. @param {Spec.Mark} mark @param {Pen} pen */
function history(mark, { axes }) {
  const known = histories.get(mark);
  if (known?.axes === axes) return known.places;
  const { x, y, z } = mark;
  const places = Array.from({ length: Math.min(x.frames, y.frames) }, (_, frame) =>
    axes.toScreen(valueAt(x, frame), valueAt(y, frame), z ? valueAt(z, frame) : 0),
  );
  histories.set(mark, { axes, places });
  return places;
}

/** The height at `x` of the line through two places. @param {number[][]} ends @param {number} x */
function heightAt([[x0, y0], [x1, y1]], x) {
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** @param {Pen} pen @param {number[][][]} segments @param {Spec.Mark} mark */
function labelAlong(pen, segments, { label, role, at = 0.9, side }) {
  if (!label || !segments.length) return;
  const position = at * segments.length;
  const index = Math.min(Math.floor(position), segments.length - 1);
  const [from, to] = segments[index];
  const place = from.map((value, i) => value + (position - index) * (to[i] - value));
  pen.label(label, place, role, side);
}

/** For a mark of which nothing is in view. @param {Pen} pen @param {Spec.Mark} mark */
function sayLost(pen, { lost, role }) {
  const { left, right, top, bottom } = pen.axes;
  if (lost) pen.label(lost, [(left + right) / 2, (top + bottom) / 2], role, "");
}

/** One symbol that moves. Out of view, it leaves an arrow at the edge. @type {Kind} */
function point(pen, mark, moment) {
  const { role, shape = "dot", size = 6, label, lost, side } = mark;
  const [place] = places(mark, pen, moment);
  if (place.some(Number.isNaN)) return;
  if (!pen.inside(place)) {
    const edge = pen.arrow(place, role);
    if (lost) pen.label(lost, edge, role, edge[0] > pen.axes.right - 120 ? "left" : "right");
    return;
  }
  pen.context.beginPath();
  pen.symbol(place, shape, size);
  pen.stroke("paper", shape === "cross" ? 5 : 3);
  if (shape === "dot") pen.fill(role);
  else pen.stroke(role, 2.5);
  if (label) pen.label(label, place, role, side);
}

/** Words at a place. @type {Kind} */
function label(pen, mark, moment) {
  const [place] = places(mark, pen, moment);
  if (pen.inside(place)) pen.label(mark.label ?? "", place, mark.role, mark.side ?? "");
}

/** Small words at a place; or between two places, turned to run along them. @type {Kind} */
function caption(pen, mark, moment) {
  const [[x0, y0], [x1, y1] = [x0, y0]] = places(mark, pen, moment);
  const middle = [(x0 + x1) / 2, (y0 + y1) / 2];
  const angle = Math.atan((y1 - y0) / (x1 - x0)) || 0;
  if (pen.inside(middle)) pen.caption(mark.label ?? "", middle, angle, mark.role, mark.size);
}

/** The shape that the mark's points enclose. @type {Kind} */
function patch(pen, mark, moment) {
  pen.clipped(() => {
    for (const [x, y] of places(mark, pen, moment)) pen.context.lineTo(x, y);
    pen.fill(mark.role);
  });
}

/** A segment from each point `to` its own place. @type {Kind} */
function stems(pen, mark, moment) {
  const ends = places(mark.to ?? mark, pen, moment);
  pen.clipped(() => {
    places(mark, pen, moment).forEach(([x, y], i) => {
      pen.context.beginPath();
      pen.context.moveTo(x, y);
      pen.context.lineTo(ends[i][0], ends[i][1]);
      pen.stroke(mark.role, mark.width ?? 1);
    });
  });
}

/** The way that a point has come, with a bead at each distinct step. @type {Kind} */
function trail(pen, mark, moment) {
  const past = history(mark, pen).slice(0, moment.frame + 1);
  pen.polyline([...past, ...places(mark, pen, moment)], mark.role, mark);
  if (!mark.beads) return;
  pen.context.beginPath();
  past.forEach((place, i) => {
    const before = past[i - 1] ?? [0, 0];
    const apart = Math.abs(place[0] - before[0]) + Math.abs(place[1] - before[1]) > 4 * pen.unit;
    if (apart && i < 150 && pen.inside(place)) pen.symbol(place, "dot", 2.6);
  });
  pen.fill(mark.role);
}

/** The whole of a point's way, whatever the frame. @type {Kind} */
function route(pen, mark) {
  labelAlong(pen, pen.polyline(history(mark, pen), mark.role, mark), mark);
}

/** Straight segments through the mark's points. @type {Kind} */
function line(pen, mark, moment, dragged) {
  const { left, right } = pen.axes;
  const held = dragged(mark.follows);
  const points = held
    ? [left, right].map((x) => [x, heightAt(held, x)])
    : places(mark, pen, moment);
  const segments = pen.polyline(points, mark.role, mark);
  labelAlong(pen, segments, mark);
  if (!segments.length) sayLost(pen, mark);
}

/** From the mark's first point to its second, with a head. @type {Kind} */
function arrow(pen, mark, moment) {
  const [from, to] = places(mark, pen, moment);
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy);
  const [seen] = length > 2 ? pen.polyline([from, to], mark.role, mark) : [];
  if (seen && mark.label) pen.label(mark.label, seen[1], mark.role, mark.side);
  if (!seen || !pen.inside(to)) return;
  const share = Math.min((9 * pen.unit) / length, 0.6);
  const barb = (/** @type {number} */ side) => [
    to[0] - share * (dx + side * dy),
    to[1] - share * (dy - side * dx),
  ];
  pen.polyline([barb(0.55), to, barb(-0.55)], mark.role, { width: mark.width });
}

/** Many symbols. @type {Kind} */
function dots(pen, mark, moment, dragged) {
  const { role, shape = "dot", size = 3 } = mark;
  const shown = (dragged(mark.follows) ?? places(mark, pen, moment)).filter(pen.inside);
  // One small path for each is several times quicker than one large path for all.
  const { context, colours, unit } = pen;
  context.fillStyle = context.strokeStyle = colours.of(role);
  context.lineWidth = (mark.width ?? 1.5) * unit;
  for (const place of shown) {
    context.beginPath();
    pen.symbol(place, shape, size);
    if (shape === "dot" || shape === "square") context.fill();
    else context.stroke();
  }
  if (!shown.length) sayLost(pen, mark);
}

/** Bars from zero, `thickness` units wide: up to y, or `sideways` to x. @type {Kind} */
function bars(pen, mark, moment) {
  const { x, y, thickness = 1, sideways } = mark;
  const { toScreen } = pen.axes;
  pen.context.beginPath();
  for (let i = 0; i < x.width; i++) {
    const [a, b, half] = [valueNow(x, moment, i), valueNow(y, moment, i), thickness / 2];
    const from = nearestIn(pen.axes, sideways ? toScreen(0, b - half) : toScreen(a - half, 0));
    const to = nearestIn(pen.axes, sideways ? toScreen(a, b + half) : toScreen(a + half, b));
    pen.context.rect(from[0], from[1], to[0] - from[0], to[1] - from[1]);
  }
  pen.fill(mark.role);
}

/** An upright stick from each point `to` a line, and `squares` on the sticks. @type {Kind} */
function sticks(pen, mark, moment, dragged) {
  const { context } = pen;
  const { to = mark, opacity = 1, width = 1 } = mark;
  const ends = dragged(to.follows) ?? places(to, pen, moment);
  pen.clipped(() => {
    for (const [x, y] of dragged(mark.follows) ?? places(mark, pen, moment)) {
      const side = clamp(heightAt(ends, x) - y, -1e4, 1e4);
      if (mark.squares) {
        // Each square goes to the side where the line does not cross it.
        const across = ends[1][1] < ends[0][1] ? -side : side;
        context.beginPath();
        context.rect(x, y, across, side);
        pen.fill(`${mark.role}/${opacity}`);
        if (opacity > 0.05) pen.stroke(`${mark.role}/0.45`, 1);
      }
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(x, y + side);
      pen.stroke(`${mark.role}/0.8`, width);
    }
  });
}

/** @type {Record<Spec.Mark["kind"], Kind>} */
export const KINDS = {
  point,
  label,
  caption,
  trail,
  route,
  line,
  patch,
  stems,
  dots,
  bars,
  sticks,
  arrow,
};

/** Whether a mark looks the same in every frame, and so need not be drawn in each. */
export function holdsStill(/** @type {Spec.Mark} */ { kind, x, y, to, follows, raised, lit }) {
  if (lit !== undefined) return false;
  return kind === "route" || !(x.frames > 1 || y.frames > 1 || to || follows || raised);
}
