/** Events on their way to the session. Each keeps its id until it is answered, however often sent. */

export class Outbox {
  /** @type {Spec.PlayerEvent[]} */ waiting = [];
  /** @type {Spec.PlayerEvent[]} */ unanswered = [];

  /** A drag makes many events while one is answered, and only its latest place matters. */
  add(/** @type {Spec.PlayerEvent} */ event) {
    const last = this.waiting.at(-1);
    if (last?.type === "Change" && event.type === "Change" && last.made_in === event.made_in) {
      const settings = { ...last.settings, ...event.settings };
      this.waiting.splice(-1, 1, { ...event, settings, replay: last.replay || event.replay });
    } else if (last?.type === "Gesture" && event.type === "Gesture" && last.live) {
      this.waiting.splice(-1, 1, event);
    } else this.waiting.push(event);
  }

  /** The events of the next request: the unanswered ones again, then the new ones. */
  take() {
    const id = () => Math.random().toString(36).slice(2);
    this.unanswered.push(...this.waiting.splice(0).map((event) => ({ ...event, id: id() })));
    return [...this.unanswered];
  }

  /** @param {string} [id] The last event that the session has taken. */
  answered(id) {
    this.unanswered.splice(0, this.unanswered.findIndex((event) => event.id === id) + 1);
  }
}
