/** The keyboard, and a presenter's clicker, which sends Page Up and Page Down. */

import { element, openDialog } from "./dom.js";

/** @typedef {[string[], string, string, (player: import("./player.js").Player) => void]} Binding */

/** @type {Binding[]} */
const BINDINGS = [
  [[" "], "Space", "key_play", (player) => player.toggle()],
  [["ArrowRight", "PageDown"], "→  PgDn", "forward", (player) => player.step(1)],
  [["ArrowLeft", "PageUp"], "←  PgUp", "back", (player) => player.step(-1)],
  [["Home"], "Home", "restart", (player) => player.restart()],
  [["End"], "End", "end", (player) => player.goTo(Infinity)],
  [["r", "R", "."], "R  .", "key_reveal", (player) => player.reveal()],
  [["p", "P"], "P", "key_present", (player) => player.present()],
  [["?"], "?", "keys", (player) => player.keys.show()],
];
/** In a guide the clicker turns the stops, and the arrows alone step the run. @type {Binding[]} */
const GUIDED = [
  [["PageDown"], "PgDn", "key_next", (player) => player.send({ type: "Turn", by: 1 })],
  [["PageUp"], "PgUp", "key_previous", (player) => player.send({ type: "Turn", by: -1 })],
  ...BINDINGS.map(
    ([keys, shown, ...rest]) =>
      /** @type {Binding} */ ([keys, shown.replace(/ +Pg.*/, ""), ...rest]),
  ),
];
/** A replay has no presenter view, and holds no answer back. */
const ONLINE = ["key_reveal", "key_present"];

export class Keys {
  node = element("dialog.sw-dialog");
  /** Whether the focus is where Tab took it, and not merely where the last click left it. */
  #tabbed = false;

  constructor(/** @type {import("./player.js").Player} */ player) {
    this.player = player;
    // Capturing keeps R from the host page, where it would mean "run again".
    document.addEventListener("keydown", this.#press, true);
    document.addEventListener("pointerdown", this.#point, true);
    // A presenter who has typed a value wants the keys back.
    player.node.addEventListener("keyup", ({ key, target }) => {
      if (key === "Enter" && player.scene.present && target instanceof HTMLInputElement)
        target.blur();
    });
  }

  show() {
    const { words } = this.player.scene;
    const usable = this.#bindings.filter(
      ([, , name]) => this.player.online || !ONLINE.includes(name),
    );
    const rows = usable.map(([, shown, meaning]) =>
      element("p", {}, element("kbd", {}, shown), words[meaning]),
    );
    openDialog(this.node, words.keys, rows, words.close);
  }

  destroy() {
    document.removeEventListener("keydown", this.#press, true);
    document.removeEventListener("pointerdown", this.#point, true);
  }

  get #bindings() {
    return this.player.scene?.card ? GUIDED : BINDINGS;
  }

  #point = () => (this.#tabbed = false);

  #press = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Tab") this.#tabbed = true;
    const binding = this.#bindings.find(([keys]) => keys.includes(event.key));
    if (!binding || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.player.scene || this.#taken(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.target instanceof HTMLInputElement && event.target.type === "text")
      event.target.blur();
    binding[3](this.player);
  };

  /** Whether the focused element, or the page, has its own use for this key. */
  #taken(/** @type {KeyboardEvent} */ { target, key }) {
    if (!(target instanceof Element)) return false;
    if (target.closest("dialog, [role=dialog]")) return true;
    if (key.startsWith("Page") && this.player.scene.card) return false;
    if (target.matches("textarea")) return true;
    // A letter there was meant for a box that the focus has just left.
    if (/^[\w.?]$/.test(key) && target.closest(".sw-editor, [data-entries]")) return true;
    if (target.matches("input:not([type=range])")) {
      return !(key.startsWith("Page") && this.player.node.contains(target));
    }
    if (/^(Page|Home|End)/.test(key)) {
      // These scroll a page of prose; they are ours when the stage has focus or fills the window.
      const ours = this.player.scene.present || this.player.node.contains(target);
      return !ours || (!key.startsWith("Page") && target.matches("select, .sw-track input"));
    }
    if (key === " ")
      return this.#tabbed && target.matches("button, a, summary, select, [role=button]");
    if (key.startsWith("Arrow")) {
      return target.matches("select, .sw-track input, .sw-handle, [role=slider], [role=radio]");
    }
    return target.matches("select");
  }
}
