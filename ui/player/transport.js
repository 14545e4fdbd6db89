/** Play, step, scrub and speed; and the buttons that take the current frame elsewhere. */

import { changed, element, icon, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const NOTCHES = 2000;

export class Transport {
  toggle = element("button.sw-play");
  scrubber = element("input.sw-scrubber", { type: "range", max: String(NOTCHES) });
  label = new Text();
  counter = element("input.sw-box.sw-counter", { inputMode: "numeric" });
  total = element("span.sw-total");
  speed = element("select.sw-box");
  share = element("button.sw-button");
  /** @type {Map<string, HTMLElement>} */ #icons = new Map();
  #scrubbing = false;
  #frame = -1;

  constructor(/** @type {import("./player.js").Player} */ player) {
    const { toggle, scrubber, counter, speed, share } = this;
    this.player = player;
    toggle.onclick = () => player.toggle();
    share.onclick = () => player.share();
    scrubber.oninput = () => player.scrub(scrubber.valueAsNumber / NOTCHES);
    scrubber.onpointerdown = () => (this.#scrubbing = true);
    scrubber.onpointerup = scrubber.onpointercancel = () => (this.#scrubbing = false);
    counter.onfocus = () => {
      if (player.clock.playing) player.toggle();
      counter.select();
    };
    counter.onchange = () => {
      this.#frame = -1;
      player.goTo(Number(counter.value.normalize("NFKC").replaceAll(",", "")));
    };
    speed.append(...SPEEDS.map((each) => new Option(`${each}×`, `${each}`, false, each === 1)));
    speed.onchange = () => (player.clock.speed = Number(speed.value));

    /** @param {Parameters<typeof icon>[0]} name @param {() => void} onclick */
    const button = (name, onclick) => {
      const node = element("button.sw-icon", { onclick }, icon(name));
      this.#icons.set(name, node);
      return node;
    };
    const moves = [
      button("restart", () => player.restart()),
      button("back", () => player.step(-1)),
      button("forward", () => player.step(1)),
      button("end", () => player.goTo(Infinity)),
    ];
    const step = element("label.sw-step", {}, this.label, counter, this.total);
    const time = element("div.sw-time", {}, toggle, ...moves, scrubber, step, speed);
    const keys = button("keys", () => player.keys.show());
    const image = button("image", () => player.saveImage());
    const glossary = button("glossary", () => player.glossary.showAll());
    const others = [keys, image, glossary, share];
    this.node = element("div.sw-transport", { hidden: true }, time, ...others);
  }

  update(/** @type {Spec.Stage} */ { words, timeline, link, rows }) {
    const { names, steps, label } = timeline;
    this.#frame = -1;
    setText(this.total, names ? "" : `/ ${steps.data[steps.width - 1].toLocaleString("en")}`);
    this.node.classList.toggle("sw-timeless", steps.width === 1);
    this.node.hidden = !rows.length;
    if (!changed(this.node, [words, label, !names, !link])) return;
    for (const [name, node] of this.#icons) node.ariaLabel = node.title = words[name];
    Object.assign(this.share, { hidden: !link, textContent: words.share });
    this.scrubber.ariaLabel = words.scrub;
    this.speed.ariaLabel = words.speed;
    this.label.data = label;
    this.counter.readOnly = Boolean(names);
  }

  draw() {
    const { clock, scene } = this.player;
    const { frame } = clock.moment;
    const action = clock.playing ? "pause" : "play";
    if (this.toggle.title !== scene.words[action]) {
      this.toggle.ariaLabel = this.toggle.title = scene.words[action];
      this.toggle.replaceChildren(icon(action));
    }
    const position = (NOTCHES * clock.time) / (clock.duration || 1);
    if (!this.#scrubbing) this.scrubber.valueAsNumber = position;
    if (frame === this.#frame) return;
    this.#frame = frame;
    const name = scene.timeline.names?.[frame] ?? String(scene.timeline.steps.data[frame]);
    this.counter.value = this.scrubber.ariaValueText = name;
  }
}
