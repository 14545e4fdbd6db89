/** The current frame as one image: figures, marks, captions and read-outs. */

import { figureImage } from "./axes.js";
import { contextOf, element } from "./dom.js";
import { copyLabel, isShown } from "./labels.js";
import { Panel } from "./panel.js";

const SCALE = 2;
const MARGIN = 12;

/**
 * @param {import("./board.js").Board} board @param {import("./colours.js").Colours} colours
 * @param {string[]} lines Text to go beneath the charts.
 */
export async function snapshot(board, colours, lines) {
  const frame = board.node.getBoundingClientRect();
  const leading = 22 * colours.unit;
  const canvas = element("canvas", {
    width: SCALE * (frame.width + 2 * MARGIN),
    height: SCALE * (frame.height + 2 * MARGIN + leading * lines.length),
  });
  const context = contextOf(canvas);
  context.scale(SCALE, SCALE);
  context.translate(MARGIN, MARGIN);
  /** @type {(node: Element) => [number, number, number, number]} */
  const box = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return [left - frame.left, top - frame.top, width, height];
  };

  // The marks go down first, while they are still on this frame; the figures slide in beneath.
  const panels = board.charts.filter(({ area }) => isShown(area));
  for (const { still, moving, area, title, badge, keys } of panels) {
    context.fillStyle = getComputedStyle(area).backgroundColor; // a panel with no figure has one
    context.fillRect(...box(area));
    for (const layer of [still, moving]) context.drawImage(layer, ...box(area));
    for (const label of [title, badge, keys]) copyLabel(context, label, frame);
  }
  for (const panel of board.panels.values()) {
    if (!(panel instanceof Panel)) copyLabel(context, panel.node, frame);
  }
  context.font = `${14 * colours.unit}px ${colours.font}`;
  context.fillStyle = colours.of("ink");
  context.textBaseline = "top";
  for (const [i, line] of lines.entries()) {
    context.fillText(line, 0, frame.height + 6 + leading * i, frame.width);
  }
  context.globalCompositeOperation = "destination-over";
  for (const { spec, figure, area } of panels) {
    if (!spec.figure) continue;
    const image = element("img", { src: await figureImage(figure, SCALE) });
    await image.decode();
    context.drawImage(image, ...box(area));
  }
  context.fillStyle = colours.of("paper");
  context.fillRect(-MARGIN, -MARGIN, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
