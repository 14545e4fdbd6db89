/** Telling the session where the clock rests, in the few cases in which it needs to know. */

const PAUSE_MS = 200;

export class Rest {
  /** On a timeline whose frames are settings: the visitor has moved, and the session is behind. */
  ahead = false;
  /** The last frame whose settings were sent. */
  chosen = -1;
  #timer = 0;

  constructor(/** @type {import("./player.js").Player} */ player) {
    this.player = player;
  }

  /** Call it whenever the clock has moved. */
  watch() {
    this.cancel();
    const { clock, scene, tables, currentStep, upToDate, send } = this.player;
    const { choices, rest } = scene.timeline;
    const { frame } = clock.moment;
    const change = (/** @type {Spec.Change["settings"]} */ settings) =>
      send({ type: "Change", settings, this_lesson: true });

    // An address that names a step must not outlive it.
    if (clock.playing) {
      if (upToDate && scene.at !== undefined) change({ step: [] });
    } else if (choices && this.ahead) {
      this.#soon(() => {
        this.ahead = false;
        if (frame !== rest) change(choices[(this.chosen = frame)]);
        else this.watch();
      });
    } else if (upToDate && currentStep !== scene.at) {
      const needed = scene.at !== undefined || tables.lack(scene, currentStep);
      if (needed) this.#soon(() => this.player.upToDate && change({ step: [`${currentStep}`] }));
    }
  }

  cancel() {
    clearTimeout(this.#timer);
  }

  #soon(/** @type {() => void} */ action) {
    this.#timer = setTimeout(action, PAUSE_MS);
  }
}
