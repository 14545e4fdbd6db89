/**
 * Plotly draws what holds still: axes, data and contours. This is the only module that calls
 * it, and the only one that reads its private layout, to find where a value lies on screen.
 */

import { element } from "./dom.js";

/**
 * @typedef {object} Axes
 * @property {number} left The plot area, in CSS pixels from the panel's corner.
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 * @property {(x: number, y: number, z?: number) => number[]} toScreen
 * @property {(left: number, top: number) => number[]} [toData]
 */

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };

let webgl;
export function hasWebGL() {
  if (webgl === undefined) {
    const context = element("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    webgl = Boolean(context);
  }
  return webgl;
}

/**
 * Draw a figure, whose colours are written "@role", and call `onMove` as it is zoomed or turned.
 * @param {import("./colours.js").Colours} colours
 */
export async function plot(node, { key, json }, { width, height }, colours, onMove) {
  const { data, layout } = JSON.parse(json, (name, value) => {
    if (name === "size") return value * colours.unit;
    return /color$/.test(name) && value[0] === "@" ? colours.of(value.slice(1)) : value;
  });
  const size = (pixels) => Math.round(pixels * colours.unit);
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
  const touch = matchMedia("(pointer: coarse)").matches; // there, a drag should scroll the page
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
      uirevision: layout.scene ? "camera" : key,
      ...(touch && !layout.scene && { dragmode: false }),
      ...layout,
      width,
      height,
    },
    CONFIG,
  );
  if (fresh) for (const event of ["plotly_relayout", "plotly_relayouting"]) node.on(event, onMove);
}

export function unplot(node) {
  if (node.on) Plotly.purge(node);
}

/** A figure's picture, without the marks. */
export function figureImage(node, scale) {
  const { width, height } = node._fullLayout;
  return Plotly.toImage(node, { format: "png", width, height, scale });
}

/** @returns {Axes} The axes of the figure in `node`, as they stand now. */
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

/** @returns {Axes} Axes for a bare panel, which has ranges but no figure. */
export function bareAxes([x, y], { width, height }) {
  return flatAxes({ range: x, from: 1, to: width - 1 }, { range: y, from: 1, to: height - 1 });
}

function flatAxes(across, up) {
  const x = scale(across, across.from, across.to);
  const y = scale(up, up.to, up.from);
  return {
    left: across.from,
    right: across.to,
    top: up.from,
    bottom: up.to,
    toScreen: (a, b) => [x.toPixel(a), y.toPixel(b)],
    toData: (left, top) => [x.toValue(left), y.toValue(top)],
  };
}

function scale({ range: [low, high], log }, start, end) {
  const pixels = (end - start) / (high - low);
  return {
    toPixel: (value) => start + ((log ? Math.log10(value || 1e-300) : value) - low) * pixels,
    toValue: (pixel) => {
      const value = low + (pixel - start) / pixels;
      return log ? 10 ** value : value;
    },
  };
}

function spaceAxes({ glplot, dataScale }, width, height) {
  const times = (matrix, vector) =>
    vector.map((_, row) => vector.reduce((sum, each, i) => sum + matrix[4 * i + row] * each, 0));
  const { model, view, projection } = glplot.cameraParams;
  const [lows, highs] = glplot.bounds;
  const toScreen = (...values) => {
    const point = values.map((value, i) => value * dataScale[i]);
    if (point.some((value, i) => value < lows[i] || value > highs[i])) return [NaN, NaN];
    const [x, y, , w] = times(projection, times(view, times(model, [...point, 1])));
    return [((1 + x / w) / 2) * width, ((1 - y / w) / 2) * height];
  };
  return { left: 0, top: 0, right: width, bottom: height, toScreen };
}
