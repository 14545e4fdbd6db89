/** The tables below the stage, kept on the step that is shown: see `ui/tables/stepped.py`. */

import { floorIndex } from "./clock.js";
import { setText } from "./dom.js";
import { format } from "./numbers.js";
import { fromBase64 } from "./payload.js";

const unpacked = (text = "") => new Float64Array(fromBase64(text).buffer);

const UNSEEN_MS = 1000; // writing a table costs a layout, even where nobody can see it

export class Tables {
  #found = /** @type {HTMLCollectionOf<HTMLElement>} */ (
    document.getElementsByClassName("sw-details")
  );
  /** @type {Element | undefined} */ #node;
  #steps = new Float64Array();
  /** @type {((position: number) => void)[]} */ #writers = [];
  #position = -1;
  #written = 0;
  #seen = true;
  #arrivals;
  #sight = new IntersectionObserver((all) => (this.#seen = Boolean(all.at(-1)?.isIntersecting)));

  /** The host puts them on the page after the stage; `onArrival` is called before they are painted. */
  constructor(/** @type {() => void} */ onArrival) {
    this.#arrivals = new MutationObserver(() => this.#found[0] !== this.#node && onArrival());
    this.#arrivals.observe(document.body, { childList: true, subtree: true });
  }

  /**
   * @param {Spec.Stage} scene @param {number} step @param {boolean} playing
   * @param {boolean} elsewhere The frame on show means other settings than the scene's.
   */
  draw(scene, step, playing, elsewhere) {
    const node = this.#found[0];
    if (node !== this.#node) this.#take(node);
    if (!node) return;
    node.classList.toggle("sw-outdated", !this.#areOf(scene));
    node.classList.toggle("sw-elsewhere", elsewhere);
    if (elsewhere) node.dataset.elsewhere = scene.words.elsewhere;
    const position = floorIndex(this.#steps, step);
    const now = performance.now();
    if (position === this.#position) return;
    if (playing && !this.#seen && now - this.#written < UNSEEN_MS) return;
    [this.#position, this.#written] = [position, now];
    for (const write of this.#writers) write(position);
  }

  /** Those of a large table come with few steps. @param {Spec.Stage} scene @param {number} step */
  lack(scene, step) {
    return this.#steps.length > 0 && this.#areOf(scene) && !this.#steps.includes(step);
  }

  destroy() {
    this.#arrivals.disconnect();
    this.#sight.disconnect();
  }

  #areOf(/** @type {Spec.Stage} */ { run }) {
    return (this.#found[0]?.dataset.run ?? run) === run;
  }

  #take(/** @type {HTMLElement | undefined} */ node) {
    const all = (/** @type {string} */ name) =>
      /** @type {HTMLElement[]} */ ([...(node?.querySelectorAll(`[data-${name}]`) ?? [])]);
    const steps = unpacked(all("steps")[0]?.dataset.steps);
    [this.#node, this.#steps, this.#position] = [node, steps, -1];
    [this.#writers, this.#written] = [[], -Infinity];
    this.#sight.disconnect();
    if (node) this.#sight.observe(all("steps")[0] ?? node);
    for (const each of all("step")) {
      this.#writers.push((at) => setText(each, steps[at].toLocaleString("en")));
    }
    for (const each of all("when")) {
      this.#writers.push((at) => each.toggleAttribute("hidden", each.dataset.when?.[at] !== "1"));
    }
    for (const each of all("values")) {
      const [values, { nan = "" }] = [unpacked(each.dataset.values), each.dataset];
      this.#writers.push((at) =>
        setText(each, Number.isNaN(values[at]) ? nan : format(values[at], { padded: true })),
      );
    }
  }
}
