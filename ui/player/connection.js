/** Between the player and a session, through any host that can carry a request and bring bytes. */

import { Outbox } from "./outbox.js";
import { decode } from "./payload.js";
import { Player } from "./player.js";

/** @typedef {(request: {events: Spec.PlayerEvent[], have: string[]}) => void} Post */

const PATIENCE_MS = 3000; // a request sent while the connection was down is lost, so it is repeated

/** @type {Connection | undefined} */ let current;

/** The connection of the page's one player. @param {HTMLElement} parent @param {Post} post */
export function connect(parent, post) {
  if (current?.player.node.parentElement !== parent) {
    current?.close();
    current = new Connection(parent, post);
  }
  return Object.assign(current, { post });
}

/** Keeps one request in flight. */
class Connection {
  #outbox = new Outbox();
  #timer = 0;
  #serial = "";
  /** Figures by key. The session leaves out those that a request says are here. */
  #figures = new Map();

  /** @param {HTMLElement} parent @param {Post} post */
  constructor(parent, post) {
    this.post = post;
    this.player = new Player(parent, this.#send);
    document.addEventListener("click", this.#click);
  }

  receive(/** @type {Uint8Array} */ bytes) {
    const scene = decode(bytes);
    // The same scene again means that the theme has changed.
    if (scene.serial === this.#serial) return requestAnimationFrame(() => this.player.redraw());
    this.#serial = scene.serial;
    this.#outbox.answered(scene.answered);

    const panels = scene.rows.flatMap((row) => row.panels);
    const figures = panels.flatMap((each) =>
      [each.figure ?? [], each.instead?.figure ?? []].flat(),
    );
    for (const figure of figures) figure.json ??= this.#figures.get(figure.key);
    const whole = figures.filter((figure) => figure.json);
    this.#figures = new Map(whole.map(({ key, json }) => [key, json]));
    if (whole.length < figures.length) return this.#send({ type: "Event" });
    if (scene.again) this.#send({ type: "Event" });
    if (!this.#outbox.unanswered.length) this.#request();
    this.player.show(scene, !this.#outbox.unanswered.length);
  }

  close() {
    clearTimeout(this.#timer);
    document.removeEventListener("click", this.#click);
    this.player.destroy();
  }

  /** A button among the tables below the stage can name a setting. */
  #click = (/** @type {Event} */ { target }) => {
    if (!(target instanceof HTMLButtonElement && target.dataset.setting)) return;
    this.#send({ type: "Change", settings: { [target.dataset.setting]: [target.value] } });
  };

  /** @type {Send} */
  #send = (event) => {
    this.#outbox.add({ ...event, made_in: this.player.scene?.page });
    this.player.node.dataset.settled = "false";
    if (!this.#outbox.unanswered.length) this.#request();
  };

  #request() {
    clearTimeout(this.#timer);
    const events = this.#outbox.take();
    if (!events.length) return;
    this.post({ events, have: [...this.#figures.keys()] });
    this.#timer = setTimeout(() => this.#request(), PATIENCE_MS);
  }
}
