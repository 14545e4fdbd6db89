/**
 * The player: shows a scene and keeps its time. It knows no regression and no Streamlit.
 * Whatever the visitor changes goes to `send`, and a new scene comes back to `show`.
 */

import { Board } from "./board.js";
import { Banner, Readouts } from "./captions.js";
import { Card } from "./card.js";
import { Clock, floorIndex } from "./clock.js";
import { Colours } from "./colours.js";
import { changed, clamp, download, element } from "./dom.js";
import { Glossary } from "./glossary.js";
import { Keys } from "./keys.js";
import { remember } from "./memory.js";
import { Rest } from "./rest.js";
import { beginSharing, showSharing } from "./sharing.js";
import { snapshot } from "./snapshot.js";
import { Tables } from "./tables.js";
import { Toolbar } from "./toolbar.js";
import { Transport } from "./transport.js";
import { Verdict } from "./verdict.js";

const WRITE_MS = 60;

/** A run may end before its first step. A scene with no run has no end, and no place to keep. */
const isRun = (/** @type {Spec.Stage} */ { timeline, meanwhile }) =>
  timeline.steps.width > 1 || Boolean(meanwhile);

export class Player {
  clock = new Clock(() => this.#draw());
  /** Whether the visitor paused it, in which case a new run stays on the same step. */
  #held = false;
  #revealed = false;
  /** A step that has been asked for. @type {number | null} */ #wanted = null;
  #resized = false;
  /** @type {{scene: Spec.Stage, settled: boolean} | null} */ #next = null;
  #busy = false;
  #written = 0;
  /** Whether the scene answers everything that has been sent. */
  #settled = false;
  #rest = new Rest(this);
  #previewed = -1;
  #stepBeforeDrag = 0;
  /** Nothing asks for it before the first `show`. @type {Spec.Stage} */
  scene = /** @type {any} */ (undefined);

  /** @param {HTMLElement} parent @param {Send} [send] Absent where there is no session to ask. */
  constructor(parent, send) {
    this.online = Boolean(send);
    /** @type {Send} */
    this.send = (event) => {
      this.#settled = false;
      send?.(event);
    };
    this.node = Object.assign(parent.appendChild(element("div.sw-player")), { player: this });
    this.colours = new Colours(this.node);
    this.card = new Card(this.send);
    this.glossary = new Glossary();
    this.notice = new Banner("notice", this.send);
    this.toolbar = new Toolbar(this.send);
    this.sharing = element("dialog.sw-dialog.sw-share");
    this.board = new Board(this.colours, this.send);
    this.transport = new Transport(this);
    this.verdict = new Verdict(this);
    this.readouts = new Readouts();
    this.tables = new Tables(() => this.#draw(true));
    this.keys = new Keys(this);
    const { card, toolbar, notice, board, transport, verdict, readouts, keys } = this;
    const parts = [card, toolbar, notice, board, transport, verdict, readouts, keys];
    this.node.append(...parts.map((part) => part.node), this.sharing, ...this.glossary.nodes);
    this.observer = new ResizeObserver(() => this.redraw());
    this.observer.observe(this.board.node);
  }

  /** It is not `settled` while newer events are on their way. @param {Spec.Stage} scene */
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
    this.#rest.cancel();
    this.observer.disconnect();
    this.tables.destroy();
    this.keys.destroy();
    this.glossary.destroy();
    this.board.update([]);
    this.node.remove();
  }

  get currentStep() {
    return this.scene.timeline.steps.data[this.clock.moment.frame];
  }

  get upToDate() {
    return this.online && this.#settled && !this.scene.live;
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

  step(/** @type {number} */ direction) {
    this.goTo((this.#wanted ?? this.currentStep) + direction, direction);
  }

  scrub(/** @type {number} */ share) {
    this.#steer(true);
    this.clock.seek(floorIndex(this.clock.times, share * this.clock.duration));
  }

  /** A long run is sent with gaps between its later frames; a step in a gap is asked for. */
  goTo(/** @type {number} */ asked, direction = 0) {
    const steps = this.scene.timeline.steps.data;
    const last = steps[steps.length - 1];
    const step = Number.isNaN(asked) ? this.currentStep : clamp(Math.round(asked), 0, last);
    const frame = floorIndex(steps, step);
    const missing = steps[frame] !== step;
    this.#steer(true);
    if (missing && this.online) this.#wanted = step;
    if (this.#wanted === null) return this.clock.seek(missing && direction > 0 ? frame + 1 : frame);
    this.clock.seek();
    this.send({ type: "Change", settings: { step: [String(step)] } });
  }

  reveal() {
    this.#revealed = !this.#revealed;
    this.#draw();
  }

  present() {
    this.send({ type: "Change", settings: { present: [this.scene.present ? "0" : "1"] } });
  }

  share() {
    const { frame } = this.clock.moment;
    const paused = this.#held && !this.clock.playing;
    const step = paused && (frame || this.clock.last) ? `&step=${this.currentStep}` : "";
    beginSharing(this.scene.link + step, this.send);
  }

  async saveImage() {
    const lines = this.readouts.shown.map((line) =>
      line.node.textContent.replaceAll("ˆ", "\u0302"),
    );
    const counter = `${this.scene.timeline.label} ${this.transport.counter.value}`;
    const name = `slopewalk-${this.currentStep}.png`;
    download(await snapshot(this.board, this.colours, [counter, ...lines]), name);
  }

  /** The visitor takes the clock in hand. */
  #steer(/** @type {boolean} */ held) {
    this.#held = held;
    this.#wanted = null;
    this.#rest.ahead = Boolean(this.scene.timeline.choices && this.online && !this.scene.card);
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
        const scenes = Number(this.node.dataset.scenes ?? 0) + 1;
        if (next) Object.assign(this.node.dataset, { scenes, settled: this.#settled });
      }
    } finally {
      this.#busy = false;
    }
  }

  /** @param {Spec.Stage} scene @param {boolean} settled */
  #take(scene, settled) {
    const before = this.scene;
    const { playing, last, moment } = this.clock;
    const atEnd = !playing && before && isRun(before) && moment.frame === last;
    const step = atEnd ? Infinity : before && this.currentStep;
    this.scene = scene;
    this.#settled = settled;
    this.#previewed = -1;
    if (this.online) remember(scene, settled, this.send);
    if (before && scene.present !== before.present) this.#resized = true;
    this.node.classList.toggle("sw-present", scene.present);
    this.node.classList.toggle("sw-empty", !scene.rows.length);
    this.node.classList.toggle("sw-tall", scene.rows.length > 1);
    if (changed(this.node, [scene.language, scene.page])) {
      this.node.lang = scene.language;
      this.node.dataset.page = scene.page;
      this.node.style.setProperty("--sw-held", JSON.stringify(scene.words.held));
    }
    this.node.classList.toggle("sw-guided", Boolean(scene.card));
    this.card.update(scene.card);
    this.glossary.update(scene);
    this.toolbar.update(scene, settled);
    this.notice.update(scene.notice);
    if (scene.share) showSharing(this.sharing, scene.share, scene.words);
    this.board.update(scene.rows, settled);
    this.transport.update(scene);
    this.verdict.update(scene);
    this.readouts.update(scene);
    this.#written = 0;
    this.clock.times = scene.timeline.times.data;
    if (scene.run !== before?.run) this.#revealed = false;
    const replayed = before && scene.replays > before.replays;
    this.#cue(!before || replayed || scene.page !== before.page ? undefined : before, step);
    // On a phone, what has just begun may be off the screen.
    const newStop = scene.card && scene.card.title !== before?.card?.title;
    if (replayed) (newStop ? this.card.top : this.board.node).scrollIntoView({ block: "nearest" });
  }

  /**
   * Where a new scene starts, and whether it plays.
   * @param {Spec.Stage | undefined} before The scene that it carries on from, if any.
   * @param {number} step Where that one was: Infinity at its end.
   */
  #cue(before, step) {
    const { clock, scene } = this;
    const { steps, rest, choices } = scene.timeline;
    const frameOf = (/** @type {number} */ wanted) => floorIndex(steps.data, wanted);
    const afresh = !before || !isRun(before);
    const sameRun = !afresh && scene.run === before.run && !before.live;
    if (afresh) this.#held = this.#rest.ahead = false;

    if (this.#wanted !== null && sameRun) {
      if (steps.data[frameOf(this.#wanted)] !== this.#wanted) return clock.seek(frameOf(step));
      return this.goTo(this.#wanted);
    }
    this.#wanted = null;
    if (scene.at !== undefined && !sameRun) return this.goTo(scene.at);
    if (scene.live) {
      if (!before?.live) this.#stepBeforeDrag = step;
      return clock.seek(rest ?? clock.last); // the whole path follows the hand
    }
    if (sameRun) return clock.playing ? this.#draw() : clock.seek(frameOf(step));
    if (rest !== undefined && !afresh) {
      const own = this.#rest.ahead && (!clock.playing || rest === this.#rest.chosen);
      return own ? this.#draw() : clock.seek(rest);
    }
    const place = before?.live ? this.#stepBeforeDrag : step;
    if (!afresh && (this.#held || place === Infinity)) return clock.seek(frameOf(place));
    // Played up to from the start, the visitor's own choice would be lost at the first pause.
    const chosen =
      choices && scene.presets.length > 0 && !scene.presets.some((each) => each.pressed);
    if (chosen || matchMedia("(prefers-reduced-motion: reduce)").matches)
      return clock.seek(rest ?? clock.last);
    clock.time = 0;
    clock.play(rest ?? clock.last);
  }

  /** @param {boolean} [atOnce] Write the words too, however lately they were written. */
  #draw(atOnce) {
    if (!this.scene || this.destroyed) return;
    const { moment, last, playing } = this.clock;
    const { conceal } = this.scene;
    const { rest = last, choices } = this.scene.timeline;
    if (conceal === "until_end" && moment.frame >= rest) this.#revealed = true;
    const answers = !conceal || this.#revealed;
    this.node.classList.toggle("sw-concealed", !answers);
    this.board.draw(moment, answers);
    // Text costs the browser a layout, and nobody reads sixty numbers a second.
    const now = performance.now();
    if (playing && !atOnce && now - this.#written < WRITE_MS) return;
    this.#written = playing ? now : 0;
    const { frame } = moment;
    const ended = frame === rest;
    this.transport.draw();
    this.card.draw(frame, answers);
    this.board.write(frame, ended);
    this.verdict.draw(frame, ended, answers);
    this.readouts.draw(frame, frame === last);
    const elsewhere = Boolean(choices) && !ended;
    this.tables.draw(this.scene, this.currentStep, playing, elsewhere);
    this.toolbar.node.classList.toggle("sw-previewing", elsewhere);
    if (choices && this.upToDate && frame !== this.#previewed) {
      this.toolbar.main.preview(choices[(this.#previewed = frame)]);
    }
    this.#rest.watch();
  }
}
