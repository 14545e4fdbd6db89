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
  copyStrokes(context, node, origin);
  if (node instanceof HTMLInputElement) {
    context.fillText(node.value, left - origin.left + width / 3, top - origin.top + height / 2);
  }
  // An editor's text is in its box, where it cannot be measured, and again unseen behind it.
  if (node.closest(".sw-backdrop"))
    context.fillStyle = getComputedStyle(node.closest(".sw-panel") ?? node).color;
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

/**
 * The lines that are no text: a fraction's bar, a root's sign, a rule under a table's cell.
 * @param {CanvasRenderingContext2D} context @param {Element} node @param {DOMRect} origin
 */
function copyStrokes(context, node, origin) {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  const [first, second] = [...node.children].map((each) => each.getBoundingClientRect());
  const { color, borderBottomColor, borderBottomWidth } = getComputedStyle(node);
  /** @type {(colour: string, ...places: number[][]) => void} */
  const stroke = (colour, ...places) => {
    context.beginPath();
    for (const [x, y] of places) context.lineTo(x - origin.left, y - origin.top);
    context.strokeStyle = colour;
    context.stroke();
  };
  if (node.localName === "mfrac") {
    const middle = (first.bottom + second.top) / 2;
    stroke(color, [left, middle], [right, middle]);
  } else if (node.localName === "msqrt") {
    const foot = [(left + first.left) / 2, bottom];
    stroke(color, [left, (top + bottom) / 2], foot, [first.left, top], [right, top]);
  } else if (parseFloat(borderBottomWidth)) {
    stroke(borderBottomColor, [left, bottom], [right, bottom]);
  }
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
