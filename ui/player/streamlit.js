/** The adapter between Streamlit's component interface and the player. */

import { decode } from "./payload.js";
import { Player } from "./player.js";

const PATIENCE_MS = 3000;

/** Keeps one request in flight, and merges what happens meanwhile into the next. */
class Connection {
  #waiting = null;
  #flying = null;
  #timer = 0;
  /** Figures by key. The server leaves out those that a request says are here. */
  #figures = new Map();

  constructor(parent) {
    this.parent = parent;
    this.player = new Player(parent, (event) => this.#send(event));
    document.addEventListener("click", this.#click);
  }

  receive(bytes) {
    const scene = decode(bytes);
    const repeated = scene.serial === this.serial; // the same scene again: the theme has changed
    this.serial = scene.serial;
    if (repeated) return requestAnimationFrame(() => this.player.redraw());
    if (scene.answers === this.#flying?.id) this.#flying = null;

    const figures = scene.rows
      .flatMap((row) => row.panels.flatMap((panel) => [panel.figure, panel.instead?.figure]))
      .filter(Boolean);
    for (const figure of figures) figure.json ??= this.#figures.get(figure.key);
    const whole = figures.filter((figure) => figure.json);
    this.#figures = new Map(whole.map(({ key, json }) => [key, json]));
    if (whole.length < figures.length) return this.#send({});
    if (scene.again) this.#send({});
    this.#flush();
    this.player.show(scene, !this.#flying);
  }

  close() {
    clearTimeout(this.#timer);
    document.removeEventListener("click", this.#click);
    this.player.destroy();
  }

  /** A button among the tables below the stage can name a setting. */
  #click = ({ target: { dataset, value } }) => {
    if (dataset?.setting) this.#send({ set: { [dataset.setting]: [value] } });
  };

  #send(event) {
    this.#waiting = merged(this.#waiting, event);
    this.player.node.dataset.settled = false;
    this.#flush();
  }

  #flush() {
    if (this.#flying) return;
    clearTimeout(this.#timer);
    if (!this.#waiting) return;
    this.#flying = { ...this.#waiting, id: Math.random().toString(36).slice(2) };
    this.#waiting = null;
    this.trigger("event", { ...this.#flying, have: [...this.#figures.keys()] });
    this.#timer = setTimeout(() => this.#retry(), PATIENCE_MS);
  }

  /** A request sent while the connection was down is lost. Sending one twice does no harm. */
  #retry() {
    this.#waiting = merged(this.#flying, this.#waiting ?? { live: this.#flying.live });
    this.#flying = null;
    this.#flush();
  }
}

function merged(earlier, later) {
  return { ...earlier, live: false, ...later, set: { ...earlier?.set, ...later.set } };
}

let connection = null;

/** Called again for each new scene or theme, with no clean-up between. */
export function render({ data, parentElement, setTriggerValue }) {
  if (connection?.parent !== parentElement) {
    connection?.close();
    connection = new Connection(parentElement);
  }
  const mine = connection;
  mine.trigger = setTriggerValue;
  mine.receive(data);
  return () => {
    mine.close();
    if (connection === mine) connection = null;
  };
}
