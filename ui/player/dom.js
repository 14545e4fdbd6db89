/** Building elements. Text always goes in as text, never as markup. */

/**
 * @param {string} selector A tag with classes, such as "button.sw-icon".
 * @param {Record<string, any>} [properties] `aria-*`, `data-*` and `role` become attributes.
 * @param {...(Node|string|null|undefined|false)} children
 * @returns {any}
 */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  for (const [name, value] of Object.entries(properties)) {
    if (/^(aria-|data-|role$)/.test(name)) node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** Set text only when it differs, which spares the browser a layout on most frames. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** The same for properties: even an unchanged attribute makes the browser restyle. */
export function assign(target, properties) {
  for (const [name, value] of Object.entries(properties)) {
    if (String(target[name]) !== String(value)) target[name] = value;
  }
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  back: "M7 6h2v12H7zM18 6v12l-8-6z",
  forward: "M15 6h2v12h-2zM6 6v12l8-6z",
  restart: "M12 5V2L7 6l5 4V7a5.5 5.5 0 1 1-5.5 5.5h-2A7.5 7.5 0 1 0 12 5z",
  image: "M4 5h16v14H4zm2 2v8l3.5-4 3 3.5 2-2L18 16V7z",
  keys: "M3 6h18v12H3zm3 3v2h2V9zm5 0v2h2V9zm5 0v2h2V9zm-8 5v1.5h8V14z",
};

/** @param {keyof ICONS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  const path = svg.appendChild(document.createElementNS(namespace, "path"));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  return svg;
}

/** Save a blob to the visitor's downloads. */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
