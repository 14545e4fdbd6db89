/**
 * The player: shows a scene and keeps its time. It knows no regression and no Streamlit.
 * Whatever the visitor changes goes to `send`, and a new scene comes back to `show`.
 */

import { Board } from "./board.js";
import { Banner, Readouts } from "./captions.js";
import { Clock, floorIndex } from "./clock.js";
import { Colours } from "./colours.js";
import { assign, clamp, download, element } from "./dom.js";
import { Keys } from "./keys.js";
import { Sharing } from "./sharing.js";
import { snapshot } from "./snapshot.js";
import { Toolbar } from "./toolbar.js";
import { Transport } from "./transport.js";

const WRITE_MS = 60;
const CHOOSE_MS = 200;

export class Player {
  clock = new Clock(() => this.#draw());
  /** Whether the visitor paused it, in which case a new run stays on the same step. */
  #held = false;
  #revealed = false;
  #wanted = null;
  #resized = false;
  #next = null;
  #busy = false;
  #written = 0;
  /** On a timeline whose frames are settings: the visitor has moved, and the server is behind. */
  #ahead = false;
  #choosing = 0;
  #chosen = null;

  /**
   * @param {HTMLElement} parent
   * @param {((event: object) => void) | null} send Null where there is no server to ask.
   */
  constructor(parent, send) {
    this.send = send;
    this.node = parent.appendChild(element("div.sw-player"));
    this.node.player = this;
    this.colours = new Colours(this.node);
    this.prompt = new Banner("prompt", send);
    this.notice = new Banner("notice", send);
    this.toolbar = new Toolbar(send);
    this.sharing = new Sharing();
    this.board = new Board(this.colours, send ?? (() => {}));
    this.transport = new Transport(this);
    this.verdict = new Banner("verdict", send);
    this.readouts = new Readouts();
    this.keys = new Keys(this);
    const { prompt, toolbar, notice, board, transport, verdict, readouts, keys, sharing } = this;
    const parts = [prompt, toolbar, notice, board, transport, verdict, readouts, keys, sharing];
    this.node.append(...parts.map((part) => part.node));
    this.observer = new ResizeObserver(() => this.redraw());
    this.observer.observe(this.board.node);
  }

  /** @param {boolean} settled False while newer changes are still on their way to the server. */
  show(scene, settled = true) {
    this.#next = { scene, settled };
    return this.#work();
  }

  /** After a change of size or theme. */
  redraw() {
    this.#resized = true;
    return this.#work();
  }

  destroy() {
    this.destroyed = true;
    this.clock.stop();
    clearTimeout(this.#choosing);
    this.observer.disconnect();
    this.keys.destroy();
    this.board.update([]);
    this.node.remove();
  }

  get currentStep() {
    return this.scene.timeline.steps.data[this.clock.moment.frame];
  }

  toggle() {
    this.#steer(this.clock.playing);
    if (this.clock.playing) this.clock.seek();
    else this.clock.play();
  }

  restart() {
    this.#steer(!this.clock.playing);
    this.clock.time = 0;
    this.#draw();
  }

  step(direction) {
    this.goTo((this.#wanted ?? this.currentStep) + direction, direction);
  }

  scrub(share) {
    this.#steer(true);
    this.clock.seek(floorIndex(this.clock.times, share * this.clock.duration));
  }

  /** A long run is sent with gaps between its later frames; a step in a gap is asked for. */
  goTo(asked, direction = 0) {
    const steps = this.scene.timeline.steps.data;
    const step = Number.isNaN(asked) ? this.currentStep : clamp(Math.round(asked), 0, steps.at(-1));
    const frame = floorIndex(steps, step);
    const missing = steps[frame] !== step;
    this.#steer(true);
    if (missing && this.send) this.#wanted = step;
    if (this.#wanted === null) return this.clock.seek(missing && direction > 0 ? frame + 1 : frame);
    this.clock.seek();
    this.send({ set: { step: [String(step)] } });
  }

  reveal() {
    this.#revealed = !this.#revealed;
    this.#draw();
  }

  present() {
    this.send?.({ set: { present: [this.scene.present ? "0" : "1"] } });
  }

  share() {
    const { frame } = this.clock.moment;
    const paused = this.#held && !this.clock.playing;
    const step = paused && (frame || this.clock.last) ? `&step=${this.currentStep}` : "";
    this.sharing.begin(this.scene.link + step, this.send);
  }

  async saveImage() {
    const lines = [...this.readouts.node.children].map((line) => line.textContent);
    const counter = `${this.scene.timeline.label} ${this.transport.counter.value}`;
    const name = `slopewalk-${this.currentStep}.png`;
    download(await snapshot(this.board, this.colours, [counter, ...lines]), name);
  }

  /** The visitor takes the clock in hand. */
  #steer(held) {
    this.#held = held;
    this.#wanted = null;
    this.#ahead = Boolean(this.scene.timeline.choices && this.send && !this.scene.prompt);
  }

  /** Stopping on a frame chooses its settings, so that the controls and the verdict follow. */
  #choose(frame) {
    const { choices, rest } = this.scene.timeline;
    clearTimeout(this.#choosing);
    this.node.classList.toggle("sw-elsewhere", Boolean(choices) && frame !== rest);
    if (!this.#ahead || this.clock.playing) return;
    this.#choosing = setTimeout(() => {
      this.#ahead = false;
      if (frame !== rest) this.send({ set: choices[(this.#chosen = frame)] });
    }, CHOOSE_MS);
  }

  /** Plotly draws asynchronously; scenes that arrive meanwhile are skipped for the newest. */
  async #work() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (!this.destroyed && (this.#next || (this.#resized && this.scene))) {
        const [next, resized] = [this.#next, this.#resized];
        [this.#next, this.#resized] = [null, false];
        if (next) this.#take(next.scene, next.settled);
        if (resized || !this.colours.theme) this.colours.refresh();
        await this.board.layOut(resized);
        if (next) this.node.dataset.scenes = Number(this.node.dataset.scenes ?? 0) + 1;
        if (next) this.node.dataset.settled = next.settled;
      }
    } finally {
      this.#busy = false;
    }
  }

  #take(scene, settled) {
    const before = this.scene;
    const step = before && this.currentStep;
    this.scene = scene;
    if (before && scene.present !== before.present) this.#resized = true;
    this.node.classList.toggle("sw-present", scene.present);
    this.node.classList.toggle("sw-tall", scene.rows.length > 1);
    assign(this.node, { lang: scene.language });
    assign(this.verdict.node.dataset, { concealed: scene.words.concealed });
    assign(this.node.dataset, { page: scene.page });
    this.toolbar.update(scene, settled);
    this.notice.update(scene.notice ?? null);
    if (scene.share) this.sharing.show(scene.share, scene.words);
    this.board.update(scene.rows, settled);
    this.transport.update(scene);
    this.verdict.update(scene.verdict);
    this.readouts.update(scene.readouts);
    this.#written = 0;
    this.clock.times = scene.timeline.times.data;
    if (scene.run !== before?.run) this.#revealed = false;
    if (before && scene.replays !== before.replays) this.node.scrollIntoView({ block: "nearest" });
    this.#cue(scene, before, step);
  }

  /** Decide where a new scene starts, and whether it plays. */
  #cue(scene, before, step) {
    const { clock } = this;
    const { at } = scene;
    const { steps, rest = null } = scene.timeline;
    const frameOf = (wanted) => floorIndex(steps.data, wanted);
    const afresh = !before || scene.replays !== before.replays || scene.page !== before.page;
    const sameRun = !afresh && scene.run === before.run && !before.live;
    if (afresh) this.#held = this.#ahead = false;

    if (this.#wanted !== null && sameRun) {
      if (steps.data[frameOf(this.#wanted)] !== this.#wanted) return clock.seek(frameOf(step));
      return this.goTo(this.#wanted);
    }
    this.#wanted = null;
    if (at !== null && !sameRun) return this.goTo(at);
    if (scene.live) {
      if (!before?.live) this.stepBeforeDrag = step;
      return clock.seek(rest ?? clock.last); // the whole path follows the hand
    }
    if (sameRun) return clock.playing ? this.#draw() : clock.seek(frameOf(step));
    if (rest !== null && !afresh) {
      const own = this.#ahead && (!clock.playing || rest === this.#chosen);
      return own ? this.#draw() : clock.seek(rest);
    }
    if (this.#held) return clock.seek(frameOf(before.live ? this.stepBeforeDrag : step));
    if (matchMedia("(prefers-reduced-motion: reduce)").matches)
      return clock.seek(rest ?? clock.last);
    clock.time = 0;
    clock.play(rest ?? clock.last);
  }

  #draw() {
    if (!this.scene) return;
    const { moment, last } = this.clock;
    const { conceal, prompt, outcome } = this.scene;
    const { rest } = this.scene.timeline;
    if (conceal === "until_end" && moment.frame >= (rest ?? last)) this.#revealed = true;
    const answers = !conceal || this.#revealed;
    this.node.classList.toggle("sw-concealed", !answers);
    const banner = (answers && outcome) || prompt || null;
    if (banner !== this.banner) this.prompt.update((this.banner = banner));
    this.board.draw(moment, answers);
    this.#choose(moment.frame);
    // Text costs the browser a layout, and nobody reads sixty numbers a second.
    const now = performance.now();
    if (this.clock.playing && this.transport.playing && now - this.#written < WRITE_MS) return;
    this.#written = now;
    this.transport.draw(this.clock);
    this.readouts.draw(moment.frame);
  }
}
