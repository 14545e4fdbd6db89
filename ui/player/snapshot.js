/** The current frame as one image: figures, marks, titles and read-outs. */

import { figureImage } from "./axes.js";
import { element } from "./dom.js";

const SCALE = 2;
const MARGIN = 12;

/**
 * @param {import("./board.js").Board} board
 * @param {import("./colours.js").Colours} colours
 * @param {string[]} lines Text to go beneath the charts.
 * @returns {Promise<Blob>}
 */
export async function snapshot(board, colours, lines) {
  const frame = board.node.getBoundingClientRect();
  const leading = 22 * colours.unit;
  const canvas = element("canvas", {
    width: SCALE * (frame.width + 2 * MARGIN),
    height: SCALE * (frame.height + 2 * MARGIN + leading * lines.length),
  });
  const context = canvas.getContext("2d");
  context.scale(SCALE, SCALE);
  context.translate(MARGIN, MARGIN);
  const box = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    return [left - frame.left, top - frame.top, width, height];
  };
  const write = (text, x, y, width) => {
    context.font = `${14 * colours.unit}px ${colours.font}`;
    context.fillStyle = colours.of("ink");
    context.textBaseline = "top";
    context.fillText(text, x, y, width);
  };

  // The marks go down first, while they are still on this frame; the figures slide in beneath.
  const panels = [...board.panels.values()];
  for (const { title, still, moving, area } of panels) {
    write(title.textContent, ...box(title).slice(0, 2), area.clientWidth);
    for (const layer of [still, moving]) context.drawImage(layer, ...box(area));
  }
  lines.forEach((line, i) => write(line, 0, frame.height + 6 + leading * i, frame.width));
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
