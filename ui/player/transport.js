/** Play, step, scrub and speed; and the buttons that take the current frame elsewhere. */

import { element, icon, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const NOTCHES = 2000;

export class Transport {
  node = element("div.sw-transport");

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
  }

  update({ words, timeline, link }) {
    const shape = JSON.stringify([words, timeline.label, Boolean(timeline.names), Boolean(link)]);
    if (shape !== this.shape) this.#build(words, timeline, link);
    this.shape = shape;
    this.timeline = timeline;
    this.node.classList.toggle("sw-timeless", timeline.steps.width === 1);
    setText(
      this.total,
      timeline.names ? "" : `/ ${timeline.steps.data.at(-1).toLocaleString("en")}`,
    );
    this.shown = null;
  }

  /** @param {import("./clock.js").Clock} clock */
  draw(clock) {
    const { frame } = clock.moment;
    if (this.playing !== clock.playing || this.shown === null) {
      this.playing = clock.playing;
      this.toggle.ariaLabel = this.toggle.title = this.words[clock.playing ? "pause" : "play"];
      this.toggle.replaceChildren(icon(clock.playing ? "pause" : "play"));
    }
    if (!this.scrubbing) this.scrubber.value = (NOTCHES * clock.time) / (clock.duration || 1);
    if (frame === this.shown) return;
    this.shown = frame;
    const name = this.timeline.names?.[frame] ?? String(this.timeline.steps.data[frame]);
    this.counter.value = this.scrubber.ariaValueText = name;
  }

  #build(words, timeline, link) {
    const { player } = this;
    const button = (name, onclick) =>
      element(
        "button.sw-icon",
        { onclick, title: words[name], "aria-label": words[name] },
        icon(name),
      );
    this.words = words;
    this.toggle = element("button.sw-play", { onclick: () => player.toggle() });
    this.scrubber = element("input.sw-scrubber", {
      type: "range",
      max: NOTCHES,
      "aria-label": words.scrub,
      oninput: () => player.scrub(this.scrubber.valueAsNumber / NOTCHES),
      onpointerdown: () => (this.scrubbing = true),
      onpointerup: () => (this.scrubbing = false),
      onpointercancel: () => (this.scrubbing = false),
    });
    this.counter = element("input.sw-box.sw-counter", {
      inputMode: "numeric",
      readOnly: Boolean(timeline.names),
      onfocus: () => {
        if (player.clock.playing) player.toggle();
        this.counter.select();
      },
      onchange: () => {
        this.shown = null;
        player.goTo(Number(this.counter.value.replaceAll(",", "")));
      },
    });
    this.total = element("span.sw-total");
    const speed = element(
      "select.sw-box",
      { "aria-label": words.speed, onchange: () => (player.clock.speed = Number(speed.value)) },
      ...SPEEDS.map((value) =>
        element("option", { value, selected: value === player.clock.speed }, `${value}×`),
      ),
    );
    this.node.replaceChildren(
      element(
        "div.sw-time",
        {},
        this.toggle,
        button("restart", () => player.restart()),
        button("back", () => player.step(-1)),
        button("forward", () => player.step(1)),
        this.scrubber,
        element("label.sw-step", {}, timeline.label, this.counter, this.total),
        speed,
      ),
      button("keys", () => player.keys.show()),
      button("image", () => player.saveImage()),
      link ? element("button.sw-button", { onclick: () => player.share() }, words.share) : "",
    );
  }
}
