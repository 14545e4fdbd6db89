/** The controls on the stage. Each sends the text of one setting; Python reads and checks it. */

import { element, setText } from "./dom.js";

/** A button that applies `changes`. */
export function actionButton({ label, changes }, send) {
  const onclick = () => send({ set: changes, replay: true });
  return element("button.sw-button", { onclick }, label);
}

function textBox(spec, change) {
  const box = element("input.sw-box", {
    "aria-label": spec.label,
    placeholder: spec.hint ?? "",
    spellcheck: false,
    onchange: () => change(box.value),
    oninput: () => (box.typing = true),
    onblur: () => (box.typing = false),
  });
  box.addEventListener("change", () => (box.typing = false));
  return { node: box, show: ({ value }) => box.typing || (box.value = value) };
}

/** Reports all through a drag, can be typed into, and marks values of note along its track. */
function slider(spec, change) {
  const { low, high, step, log, whole, zero } = spec.track;
  const toTrack = (value) => (log ? Math.log10(value) : value);
  const [min, max] = [toTrack(low), toTrack(high)];
  const chosen = () => {
    const position = track.valueAsNumber;
    if (!log) return position;
    if (zero && position < min + step / 2) return 0;
    return whole ? Math.round(10 ** position) : Number((10 ** position).toPrecision(2));
  };
  const box = textBox(spec, change);
  const track = element("input", {
    type: "range",
    min,
    max,
    step,
    "aria-label": spec.label,
    oninput: () => change((box.node.value = String(chosen())), true),
    onchange: () => change(String(chosen())),
  });
  const marks = element("div.sw-ticks.sw-answer");
  const tick = ({ value, label, side, tone }) => {
    const node = element("button.sw-tick", { onclick: () => change(String(value)) }, label);
    Object.assign(node.dataset, { side, tone });
    node.style.left = `${(100 * (Math.max(toTrack(value), min) - min)) / (max - min)}%`;
    return node;
  };
  const show = (now) => {
    box.show(now);
    track.ariaValueText = now.value;
    if (chosen() !== Number(now.value)) track.value = Math.max(toTrack(Number(now.value)), min);
  };
  const decorate = (now) => {
    const shown = JSON.stringify(now.marks);
    if (shown !== marks.shown) marks.replaceChildren(...now.marks.map(tick));
    marks.shown = shown;
  };
  const node = element("div.sw-slider", {}, box.node, element("div.sw-track", {}, track, marks));
  return { node, show, decorate };
}

/** A few options side by side. */
function segments(spec, change) {
  const buttons = spec.options.map(([value, label]) =>
    element("button", { value, onclick: () => change(value) }, label),
  );
  return {
    node: element("div.sw-segments", { role: "group", "aria-label": spec.label }, ...buttons),
    show: ({ value }) => buttons.forEach((each) => (each.ariaPressed = each.value === value)),
  };
}

function menu(spec, change) {
  const node = element(
    "select.sw-box",
    { "aria-label": spec.label, onchange: () => change(node.value) },
    ...spec.options.map(([value, label]) => element("option", { value }, label)),
  );
  return { node, show: ({ value }) => (node.value = value) };
}

/** Any number of options. */
function chips(spec, change) {
  const chosen = () =>
    buttons.filter((each) => each.ariaPressed === "true").map((each) => each.value);
  const onclick = ({ target }) => {
    target.ariaPressed = target.ariaPressed !== "true";
    change(chosen().length ? chosen() : [""]);
  };
  const buttons = spec.options.map(([value, label]) =>
    element("button", { value, onclick }, label),
  );
  return {
    node: element("div.sw-chips", { role: "group", "aria-label": spec.label }, ...buttons),
    show: ({ value }) => buttons.forEach((each) => (each.ariaPressed = value.includes(each.value))),
  };
}

function button(_, change) {
  const node = element("button.sw-button", { onclick: () => change() });
  return { node, show: ({ value }) => setText(node, value) };
}

const KINDS = { slider, segments, menu, chips, text: textBox, button };

export class Controls {
  node = element("div.sw-controls");
  #controls = new Map();

  constructor(send) {
    this.send = send;
  }

  /** While the server is still catching up, the visitor's own values are left alone. */
  update(specs, settled) {
    const before = this.#controls;
    this.#controls = new Map();
    for (const spec of specs) {
      const { value, marks, also, ...shape } = spec;
      const key = JSON.stringify(shape);
      const control = before.get(key) ?? this.#create(spec);
      control.spec = spec;
      if (settled || !before.has(key)) control.show(spec);
      control.decorate?.(spec);
      this.#controls.set(key, control);
    }
    for (const [key, { field }] of before) if (!this.#controls.has(key)) field.remove();
    [...this.#controls.values()].forEach(({ field }, i) => {
      if (this.node.children[i] !== field) this.node.insertBefore(field, this.node.children[i]);
    });
  }

  #create(spec) {
    const control = KINDS[spec.kind](spec, (text, live = false) => {
      const own = text === undefined ? {} : { [spec.id]: [text].flat() };
      this.send({ set: { ...control.spec.also, ...own }, live });
    });
    const caption = element("span.sw-caption", {}, spec.label);
    const data = { "data-control": spec.id, "data-kind": spec.kind };
    control.field = element("div.sw-field", data, caption, control.node);
    return control;
  }
}
