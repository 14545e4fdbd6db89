/** The one clock that every panel of a scene follows. */

import { clamp } from "./dom.js";

/** @typedef {{frame: number, blend: number}} Moment `blend` is the share of the way onward. */

export class Clock {
  /** The second at which each frame is reached. @type {ArrayLike<number>} */
  times = [0];
  time = 0;
  speed = 1;
  playing = false;
  #until = 0;
  #request = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  get last() {
    return this.times.length - 1;
  }

  get duration() {
    return this.times[this.last];
  }

  /** @returns {Moment} */
  get moment() {
    const frame = floorIndex(this.times, this.time);
    if (!this.playing || frame === this.last) return { frame, blend: 0 };
    const share = (this.time - this.times[frame]) / (this.times[frame + 1] - this.times[frame]);
    return { frame, blend: share };
  }

  /** Play to frame `until`, from the start if already there. */
  play(until = this.last) {
    this.#until = this.times[until];
    if (this.time >= this.#until) this.time = 0;
    cancelAnimationFrame(this.#request);
    this.playing = this.#until > 0;
    /** @type {number | undefined} */ let before;
    const tick = (/** @type {number} */ now) => {
      // After a stall, such as a hidden tab, carry on from the same place.
      const elapsed = Math.min((now - (before ?? now)) / 1000, 0.25);
      before = now;
      this.time = Math.min(this.time + elapsed * this.speed, this.#until);
      this.playing = this.time < this.#until;
      if (this.playing) this.#request = requestAnimationFrame(tick);
      this.onChange();
    };
    if (this.playing) this.#request = requestAnimationFrame(tick);
    this.onChange();
  }

  /** Stop, on a whole frame. */
  seek(frame = this.moment.frame) {
    this.stop();
    this.time = this.times[clamp(frame, 0, this.last)];
    this.onChange();
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.playing = false;
  }
}

/**
 * The last position in `sorted` that holds at most `value`, or 0.
 * @param {ArrayLike<number>} sorted @param {number} value
 */
export function floorIndex(sorted, value) {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
