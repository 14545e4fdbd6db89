/**
 * Plotly draws what holds still: axes, data and contours. This is the only module that calls
 * it, and the only one that reads its private layout, to find where a value lies on screen.
 */

import { clamp, element } from "./dom.js";

/** @typedef {ReturnType<typeof flatAxes>} Axes The plot area, in CSS pixels from the panel's corner. */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{range: number[], log?: boolean, from: number, to: number}} Axis */
/** @typedef {HTMLElement & {on?: Function, _fullLayout?: any}} Graph What Plotly makes of a node. */

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  showAxisDragHandles: false,
  doubleClick: false,
};

/** @type {boolean | undefined} */ let webgl;
export function hasWebGL() {
  if (webgl === undefined) {
    const context = element("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    webgl = Boolean(context);
  }
  return webgl;
}

/**
 * Draw a figure, whose colours are written "@role", and call `onMove` as it is turned.
 * @param {Graph} node @param {{json?: string}} figure @param {Size} size
 * @param {import("./colours.js").Colours} colours @param {() => void} onMove
 */
export async function plot(node, { json = "" }, { width, height }, colours, onMove) {
  const { data, layout } = JSON.parse(json, (name, value) => {
    if (name === "size") return value * colours.unit;
    return /color$/.test(name) && value[0] === "@" ? colours.of(value.slice(1)) : value;
  });
  const size = (/** @type {number} */ pixels) => Math.round(pixels * colours.unit);
  const axis = {
    gridcolor: colours.of("ink/0.08"),
    linecolor: colours.of("ink/0.35"),
    showline: true,
    zeroline: false,
    showbackground: false,
    showspikes: false,
    exponentformat: "power",
    minexponent: 4,
    separatethousands: false,
    tickfont: { size: size(12) },
    title: { font: { size: size(13) }, standoff: size(6) },
  };
  const scene = { xaxis: axis, yaxis: axis, zaxis: axis };
  const fresh = !node.on;
  await Plotly.react(
    node,
    data,
    {
      template: { layout: { xaxis: axis, yaxis: { ...axis, automargin: "left" }, scene } },
      margin: layout.scene
        ? { l: 0, r: 0, t: 0, b: 0 }
        : { l: size(50), r: size(10), t: size(6), b: size(42) },
      font: { family: colours.font, color: colours.of("muted") },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      hovermode: "closest",
      // A bowl stays as it was turned. On a flat chart, a drag that misses its handle would zoom.
      ...(layout.scene ? { uirevision: "camera" } : { dragmode: false }),
      ...layout,
      width,
      height,
    },
    CONFIG,
  );
  if (fresh)
    for (const event of ["plotly_relayout", "plotly_relayouting"]) node.on?.(event, onMove);
}

export function unplot(/** @type {Graph} */ node) {
  if (node.on) Plotly.purge(node);
}

/**
 * A figure's picture, without the marks.
 * @param {Graph} node @param {number} scale @returns {Promise<string>}
 */
export function figureImage(node, scale) {
  const { width, height } = node._fullLayout;
  return Plotly.toImage(node, { format: "png", width, height, scale });
}

/** The axes of a figure, as they stand now. @param {Graph} node @returns {Axes} */
export function axesOf(node) {
  const { xaxis, yaxis, scene, width, height } = node._fullLayout;
  if (scene) return spaceAxes(scene._scene, width, height);
  const [across, up] = [xaxis, yaxis].map(({ range, type, _offset, _length }) => ({
    range,
    log: type === "log",
    from: _offset,
    to: _offset + _length,
  }));
  return flatAxes(across, up);
}

/** For a panel that has ranges but no figure. @param {Size} size @param {number[][]} ranges */
export function bareAxes({ width, height }, [x = [0, 1], y = x] = []) {
  return flatAxes({ range: x, from: 1, to: width - 1 }, { range: y, from: 1, to: height - 1 });
}

/** The nearest place that is `margin` inside the plot area. @param {Axes} axes @param {number[]} at */
export function nearestIn({ left, right, top, bottom }, [x, y], margin = 0) {
  return [clamp(x, left + margin, right - margin), clamp(y, top + margin, bottom - margin)];
}

/** Whether a place is in the plot area. @param {Axes} axes @param {number[]} at */
export function isIn({ left, right, top, bottom }, [x, y]) {
  return x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;
}

/** @param {Axis} across @param {Axis} up */
function flatAxes(across, up) {
  const x = scale(across, across.from, across.to);
  const y = scale(up, up.to, up.from);
  return {
    left: across.from,
    right: across.to,
    top: up.from,
    bottom: up.to,
    /** @type {(...values: number[]) => number[]} */
    toScreen: (a, b) => [x.toPixel(a), y.toPixel(b)],
    /** @type {(...place: number[]) => number[]} */
    toData: (left, top) => [x.toValue(left), y.toValue(top)],
  };
}

/** @param {Axis} axis @param {number} start @param {number} end */
function scale({ range: [low, high], log }, start, end) {
  const pixels = (end - start) / (high - low);
  return {
    toPixel: (/** @type {number} */ value) =>
      start + ((log ? Math.log10(value || 1e-300) : value) - low) * pixels,
    toValue: (/** @type {number} */ pixel) => {
      const value = low + (pixel - start) / pixels;
      return log ? 10 ** value : value;
    },
  };
}

/** @param {any} scene @param {number} width @param {number} height @returns {Axes} */
function spaceAxes({ glplot, dataScale }, width, height) {
  /** @type {(matrix: number[], vector: number[]) => number[]} */
  const times = (matrix, vector) =>
    vector.map((_, row) => vector.reduce((sum, each, i) => sum + matrix[4 * i + row] * each, 0));
  const { model, view, projection } = glplot.cameraParams;
  const [lows, highs] = glplot.bounds;
  const toScreen = (/** @type {number[]} */ ...values) => {
    const point = values.map((value, i) => value * dataScale[i]);
    if (point.some((value, i) => value < lows[i] || value > highs[i])) return [NaN, NaN];
    const [x, y, , w] = times(projection, times(view, times(model, [...point, 1])));
    return [((1 + x / w) / 2) * width, ((1 - y / w) / 2) * height];
  };
  return { left: 0, top: 0, right: width, bottom: height, toScreen, toData: () => [NaN, NaN] };
}
