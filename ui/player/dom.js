/** Building elements. Text always goes in as text, never as markup. */

/** @template S @typedef {S extends `${infer T}.${string}` ? T : S} Tag */
/** @template S @typedef {HTMLElementTagNameMap[Tag<S> & keyof HTMLElementTagNameMap]} Made */

/**
 * @template {string} S
 * @param {S} selector A tag with classes, such as "button.sw-icon".
 * @param {Partial<Made<S>>} [properties] @param {...(Node | string)} children
 */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  Object.assign(node, properties);
  if (classes.length) node.className = classes.join(" ");
  node.append(...children);
  return /** @type {Made<S>} */ (node);
}

/** Writing only what differs spares the browser a layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const shown = new WeakMap();

/** Whether `value` is not the one last given for `node`. @param {Node} node @param {unknown} value */
export function changed(node, value) {
  const [before, now] = [shown.get(node), JSON.stringify([value])];
  shown.set(node, now);
  return now !== before;
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
export const contextOf = (canvas, settings) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  back: "M7 6h2v12H7zM18 6v12l-8-6z",
  forward: "M15 6h2v12h-2zM6 6v12l8-6z",
  end: "M3 6v12l7-6zM10 6v12l7-6zM17.5 6h2v12h-2z",
  restart: "M12 5V2L7 6l5 4V7a5.5 5.5 0 1 1-5.5 5.5h-2A7.5 7.5 0 1 0 12 5z",
  image: "M4 5h16v14H4zm2 2v8l3.5-4 3 3.5 2-2L18 16V7z",
  glossary:
    "M3 5h6l3 2 3-2h6v13h-6l-3 2-3-2H3zm2 2v9h4.6l1.4 1V8.7L8.4 7zm14 0h-3.4L13 8.7V17l1.4-1H19z",
  keys: "M3 6h18v12H3zm3 3v2h2V9zm5 0v2h2V9zm5 0v2h2V9zm-8 5v1.5h8V14z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = svg.appendChild(document.createElementNS(namespace, "path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  return svg;
}

/** @param {HTMLDialogElement} node @param {string} title @param {Node[]} content @param {string} close */
export function openDialog(node, title, content, close) {
  const button = element("button.sw-button", { onclick: () => node.close() }, close);
  node.ariaLabel = title;
  node.replaceChildren(element("h2", {}, title), ...content, button);
  node.showModal();
}

/** Save a blob to the visitor's downloads. @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
