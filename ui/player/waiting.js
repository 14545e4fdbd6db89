/** Says so when an answer is slow to come, and dims the result that it will replace. */

import { element } from "./dom.js";

const QUIET_MS = 1000;

export class Waiting {
  node = element("p.sw-waiting-note", { role: "status" });
  #timer = 0;

  /** A request has gone, and there was none before it still to be answered. */
  begin(words = "") {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#show(true, words), QUIET_MS);
  }

  /** Everything has been answered. */
  end() {
    clearTimeout(this.#timer);
    this.#show(false, "");
  }

  /** @param {boolean} waiting @param {string} words */
  #show(waiting, words) {
    this.node.textContent = words;
    // On the whole page, since the tables stand outside the player.
    document.documentElement.classList.toggle("sw-waiting", waiting);
  }
}
