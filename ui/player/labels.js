/** Text from the page, copied onto a canvas where and as the browser shows it. */

/** @typedef {{text: string, left: number, right: number, top: number, bottom: number}} Line */

export function isShown(/** @type {Element} */ node) {
  return node.getClientRects().length > 0 && getComputedStyle(node).visibility === "visible";
}

/**
 * @param {CanvasRenderingContext2D} context @param {Element} node
 * @param {DOMRect} origin The place on the screen of the canvas's (0, 0).
 */
export function copyLabel(context, node, origin) {
  if (!isShown(node)) return;
  const style = getComputedStyle(node);
  const { left, top, width, height } = node.getBoundingClientRect();
  context.save();
  context.globalAlpha *= Number(style.opacity);
  context.fillStyle = style.backgroundColor;
  context.fillRect(left - origin.left, top - origin.top, width, height);
  context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.fillStyle = style.color;
  context.textBaseline = "middle";
  for (const child of node.childNodes) {
    if (child instanceof Element) copyLabel(context, child, origin);
    if (!(child instanceof Text)) continue;
    for (const line of linesOf(child, rightEdge(node))) {
      const middle = (line.top + line.bottom) / 2 - origin.top;
      context.fillText(line.text, line.left - origin.left, middle, line.right - line.left);
    }
  }
  context.restore();
}

/** Where the first box around `node` that hides its overflow ends. @returns {number} */
function rightEdge(/** @type {Element | null} */ node) {
  if (!node) return Infinity;
  const cuts = getComputedStyle(node).overflowX !== "visible";
  return cuts ? node.getBoundingClientRect().right : rightEdge(node.parentElement);
}

/**
 * The lines that the browser made of some text. One that is cut off at `edge` ends in "…".
 * @param {Text} node @param {number} edge
 */
function linesOf(node, edge) {
  /** @type {Line[]} */ const lines = [];
  const range = document.createRange();
  for (const { 0: letter, index = 0 } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const { left, right, top, bottom } = range.getBoundingClientRect();
    const line = lines.at(-1);
    if (right > edge + 1) {
      if (line) line.text = line.text.replace(/.$/su, "…");
      break;
    }
    if (line && top < (line.top + line.bottom) / 2) {
      Object.assign(line, { text: line.text + letter, right: Math.max(line.right, right) });
    } else if (right > left) {
      lines.push({ text: letter, left, right, top, bottom });
    }
  }
  return lines;
}
