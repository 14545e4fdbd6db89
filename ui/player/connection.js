/** Between the player and a session, through any host that can carry a request and bring bytes. */

import { Outbox } from "./outbox.js";
import { decode } from "./payload.js";
import { Player } from "./player.js";
import { Waiting } from "./waiting.js";

/** @typedef {(request: {events: Spec.PlayerEvent[], have: string[]}) => void} Post */

// A request can be lost, so it is repeated: ever less often, since each repeat is answered too,
// and on a slow link those answers would crowd out the next one.
const PATIENCE_MS = 3000;
const MOST_PATIENCE_MS = 24_000;

/** @type {Connection | undefined} */ let current;

/** The connection of the page's one player. @param {HTMLElement} parent @param {Post} post */
export function connect(parent, post) {
  if (current?.player.node.parentElement !== parent) {
    current?.close();
    current = new Connection(parent, post);
  }
  return Object.assign(current, { post });
}

/** Keeps one request in flight. A host whose line was down fires "sw-reconnected" on the window. */
class Connection {
  #outbox = new Outbox();
  #waiting = new Waiting();
  #timer = 0;
  /** Whatever is unanswered was lost, and can be sent again once a scene shows that we are heard. */
  #reconnected = false;
  #serial = "";
  /** Figures and the glossary, by key. The session leaves out those that a request says are here. */
  #figures = new Map();

  /** @param {HTMLElement} parent @param {Post} post */
  constructor(parent, post) {
    this.post = post;
    this.player = new Player(parent, this.#send);
    this.player.node.append(this.#waiting.node);
    document.addEventListener("click", this.#click);
    addEventListener("sw-reconnected", this.#reconnect);
  }

  receive(/** @type {Uint8Array} */ bytes) {
    const scene = decode(bytes);
    // The same scene again means that the theme has changed.
    if (scene.serial === this.#serial) return requestAnimationFrame(() => this.player.redraw());
    this.#serial = scene.serial;
    this.#outbox.answered(scene.answered);

    const panels = scene.rows.flatMap((row) => row.panels);
    const wanted = [
      scene.glossary,
      ...panels.flatMap((each) => [each.figure, each.instead?.figure]),
    ];
    const figures = wanted.filter((each) => each !== undefined);
    for (const figure of figures) figure.json ??= this.#figures.get(figure.key);
    const whole = figures.filter((figure) => figure.json);
    this.#figures = new Map(whole.map(({ key, json }) => [key, json]));
    if (whole.length < figures.length) return this.#send({ type: "Event" });
    if (scene.again) this.#send({ type: "Event" });
    if (!this.#outbox.unanswered.length || this.#reconnected) this.#request();
    this.#reconnected = false;
    this.player.show(scene, !this.#outbox.unanswered.length);
  }

  close() {
    clearTimeout(this.#timer);
    this.#waiting.end();
    document.removeEventListener("click", this.#click);
    removeEventListener("sw-reconnected", this.#reconnect);
    this.player.destroy();
  }

  #reconnect = () => (this.#reconnected = true);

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

  #request(patience = PATIENCE_MS) {
    clearTimeout(this.#timer);
    const repeat = this.#outbox.unanswered.length > 0;
    const events = this.#outbox.take();
    if (!events.length) return this.#waiting.end();
    if (!repeat) this.#waiting.begin(this.player.scene?.words.waiting);
    this.post({ events, have: [...this.#figures.keys()] });
    const longer = Math.min(2 * patience, MOST_PATIENCE_MS);
    this.#timer = setTimeout(() => this.#request(longer), patience);
  }
}
