/** The controls on the stage. Each sends the text of one setting; Python reads and checks it. */

import { changed, element, setText } from "./dom.js";

/**
 * `show` gives a control its value, and `mark` what it shows besides.
 * @typedef {{node: HTMLElement, show(now: Spec.Control): void, mark?(now: Spec.Control): void}} Input
 * @typedef {(spec: Spec.Control, change: (text?: string | string[], live?: boolean) => void) => Input} Kind
 */

/** @param {Spec.Action} action @param {Send} send */
export function actionButton({ label, event }, send) {
  return element("button.sw-button", { onclick: () => send(event) }, label);
}

/** @satisfies {Kind} */
const text = ({ label, hint = "" }, change) => {
  let typing = false;
  const node = element("input.sw-box", { ariaLabel: label, placeholder: hint, spellcheck: false });
  node.oninput = () => (typing = true);
  node.onblur = () => (typing = false);
  node.onchange = () => {
    typing = false;
    change(node.value);
  };
  const show = (/** @type {Spec.Control} */ { value, refused }) => {
    if (!typing) node.value = refused ?? String(value);
    node.setAttribute("aria-invalid", String(refused !== undefined));
  };
  return { node, show };
};

/** Reports all through a drag, can be typed into, and marks values of note. @type {Kind} */
function slider(spec, change) {
  const { low, high, step, log, whole, zero } = /** @type {Spec.Track} */ (spec.track);
  const toTrack = log ? Math.log10 : Number;
  const [min, max] = [toTrack(low), toTrack(high)];
  const chosen = () => {
    const position = track.valueAsNumber;
    if (!log) return position;
    if (zero && position < min + step / 2) return 0;
    return whole ? Math.round(10 ** position) : Number((10 ** position).toPrecision(2));
  };
  const box = text(spec, change);
  const range = { type: "range", min: `${min}`, max: `${max}`, step: `${step}` };
  const track = element("input", { ...range, ariaLabel: spec.label });
  track.oninput = () => change((box.node.value = String(chosen())), true);
  track.onchange = () => change(String(chosen()));
  const marks = element("div.sw-ticks.sw-answer");
  const tick = (/** @type {Spec.Tick} */ { value, label, side, tone, hint }) => {
    const node = element("button.sw-tick", { onclick: () => change(String(value)) }, label);
    node.title = hint;
    Object.assign(node.dataset, { side, tone });
    node.style.left = `${(100 * (Math.max(toTrack(value), min) - min)) / (max - min)}%`;
    return node;
  };
  return {
    node: element("div.sw-slider", {}, box.node, element("div.sw-track", {}, track, marks)),
    show(now) {
      box.show(now);
      const value = Number((track.ariaValueText = String(now.value)));
      if (chosen() !== value) track.value = String(Math.max(toTrack(value), min));
    },
    mark: (now) => changed(marks, now.marks) && marks.replaceChildren(...now.marks.map(tick)),
  };
}

/** Options side by side: as segments, one of them; as chips, any number. @type {Kind} */
function toggles({ kind, label, options }, change) {
  const buttons = options.map(([value, name]) => element("button", { value }, name));
  for (const button of buttons) {
    button.onclick = () => {
      if (kind === "segments") return change(button.value);
      button.ariaPressed = String(button.ariaPressed !== "true");
      const chosen = buttons.filter((each) => each.ariaPressed === "true");
      change(chosen.length ? chosen.map((each) => each.value) : [""]);
    };
  }
  return {
    node: element(`div.sw-${kind}`, { role: "group", ariaLabel: label }, ...buttons),
    show({ value }) {
      const chosen = [value].flat();
      for (const each of buttons) each.ariaPressed = String(chosen.includes(each.value));
    },
  };
}

/** @type {Kind} */
function menu({ label, options }, change) {
  const choices = options.map(([value, name]) => element("option", { value }, name));
  const node = element("select.sw-box", { ariaLabel: label }, ...choices);
  node.onchange = () => change(node.value);
  return { node, show: ({ value }) => (node.value = String(value)) };
}

/** @type {Kind} */
function button(_, change) {
  const node = element("button.sw-button", { onclick: () => change() });
  return { node, show: ({ value }) => setText(node, String(value)) };
}

const KINDS = { slider, segments: toggles, chips: toggles, menu, text, button };

export class Controls {
  node = element("div.sw-controls");
  /** @type {Map<string, {input: Input, field: HTMLElement, spec: Spec.Control}>} */
  #controls = new Map();

  constructor(/** @type {Send} */ send) {
    this.send = send;
  }

  /**
   * Until it is `settled`, the server is catching up, and the visitor's own values are left alone.
   * @param {Spec.Control[]} specs @param {boolean} settled
   */
  update(specs, settled) {
    const before = this.#controls;
    this.#controls = new Map();
    for (const spec of specs) {
      const { value, marks, also, refused, within, ...shape } = spec;
      const key = JSON.stringify(shape);
      const control = before.get(key) ?? this.#create(spec);
      control.spec = spec;
      if (settled || !before.has(key)) control.input.show(spec);
      control.input.mark?.(spec);
      this.#controls.set(key, control);
    }
    for (const [key, { field }] of before) if (!this.#controls.has(key)) field.remove();
    [...this.#controls.values()].forEach(({ field }, i) => {
      if (this.node.children[i] !== field) this.node.insertBefore(field, this.node.children[i]);
    });
  }

  /** Show the settings that a frame stands for. */
  preview(/** @type {Spec.Change["settings"]} */ settings) {
    for (const { input, spec } of this.#controls.values()) {
      if (spec.id in settings) input.show({ ...spec, value: settings[spec.id][0] });
    }
  }

  #create(/** @type {Spec.Control} */ spec) {
    /** @type {Input} */
    const input = KINDS[spec.kind](spec, (texts, live) => {
      const { also, value, within } = control.spec;
      const { setting = spec.id, before = "", after = "" } = within ?? {};
      const whole = [texts ?? []].flat().map((each) => before + each + after);
      const own = texts === undefined ? {} : { [setting]: whole };
      // `also` is for a move away from the scene's own value.
      this.send({ type: "Change", settings: { ...(texts !== value && also), ...own }, live });
    });
    const caption = element("span.sw-caption", {}, spec.label);
    const control = { input, spec, field: element("div.sw-field", {}, caption, input.node) };
    Object.assign(control.field.dataset, { control: spec.id, kind: spec.kind });
    return control;
  }
}
