/**
 * The fields and buttons of a sheet. Each sends its value to the `data-setting` around it; or,
 * with `data-entries` there, as an entry under its `data-key`. In the markup:
 *
 *     data-alone     its entry replaces all the others
 *     data-fills     a button that puts its value in the field whose reply is on show
 *     .sw-replies    a paragraph `data-for` each field, with its `data-text` and `data-tone`,
 *                    and a last one for the whole sheet
 *
 * Only the replies change as one works, so the fields stay, with their focus and their text.
 */

import { element } from "./dom.js";
import { Markup } from "./markup.js";

/** @typedef {HTMLInputElement | HTMLButtonElement} Field */

const keyOf = (/** @type {Field} */ field) => field.dataset.key ?? "";

export class Fields {
  replies = new Markup(element("div", { role: "status" }));
  /** A field with text that has not been sent. @type {HTMLInputElement | undefined} */ #typing;
  /** The keys of the field that last had the focus, and of the one that was last sent. */
  #focused = "";
  #sent = "";
  /** Whether the focus is on its way from a field that was just filled in to another. */
  #leaving = false;

  /** @param {HTMLElement} node @param {Send} send */
  constructor(node, send) {
    this.node = node;
    this.send = send;
    node.oninput = ({ target }) => {
      this.#typing = /** @type {HTMLInputElement} */ (target);
      this.#typing.parentElement?.removeAttribute("data-tone");
    };
    node.addEventListener("focusout", ({ relatedTarget }) => {
      this.#leaving = Boolean(this.#typing) && relatedTarget instanceof HTMLInputElement;
      this.#commit();
    });
    node.addEventListener("focusin", ({ target }) => {
      if (!(target instanceof HTMLInputElement)) return;
      if (!this.#leaving) this.#sent = "";
      [this.#focused, this.#leaving] = [keyOf(target), false];
      this.#showReply();
    });
    node.onkeydown = (event) => this.#enter(event);
    // In presenter view, Enter would otherwise end the typing.
    node.onkeyup = (event) => event.stopPropagation();
    node.onclick = ({ target }) => target instanceof HTMLButtonElement && this.#press(target);
  }

  /**
   * Give `content` all but the replies. Returns whether its elements are new.
   * @param {Spec.Markup} markup @param {boolean} settled @param {Markup} content
   */
  update({ html, live }, settled, content) {
    const parsed = element("template", { innerHTML: html });
    const replies = parsed.content.querySelector(".sw-replies");
    replies?.remove();
    this.replies.update({ html: replies?.outerHTML ?? "", live });

    const [active, typing] = [document.activeElement, this.#typing];
    const focus = this.#all.find((each) => each === active);
    this.#typing = undefined; // or replacing the field would send it
    const fresh = content.update({ html: parsed.innerHTML, live });
    if (fresh) this.#focused = this.#sent = "";
    const twin = focus && fresh ? this.#takeOver(focus, focus === typing) : typing;
    if (typing && twin instanceof HTMLInputElement) this.#typing = twin;
    // Until it is settled, the scene knows less than the fields do.
    if (settled || fresh) this.#fill();
    return fresh;
  }

  get #all() {
    return /** @type {Field[]} */ ([...this.node.querySelectorAll("input, button")]);
  }

  get #inputs() {
    return [...this.node.querySelectorAll("input")];
  }

  get #paragraphs() {
    return [...this.replies.node.querySelectorAll("p")];
  }

  #replyTo(/** @type {string} */ name) {
    return this.#paragraphs.find((each) => each.dataset.for === name);
  }

  /** The new element in the place of `old` gets its focus. @param {Field} old @param {boolean} typed */
  #takeOver(old, typed) {
    const like = this.#all.filter((each) => keyOf(each) === keyOf(old) && each.type === old.type);
    const twin = like.find((each) => each.textContent === old.textContent) ?? like[0];
    if (twin && typed) twin.value = old.value;
    twin?.focus();
    return twin;
  }

  #fill() {
    for (const input of this.#inputs) {
      if (input === this.#typing) continue;
      const { text = input.defaultValue, tone = "" } = this.#replyTo(keyOf(input))?.dataset ?? {};
      if (input.value !== text) input.value = text;
      input.ariaInvalid = String(tone === "bad");
      input.parentElement?.setAttribute("data-tone", text && tone);
    }
    this.#showReply();
  }

  /** A mistake that was just made comes before the field that the focus has moved on to. */
  #showReply() {
    const all = this.#paragraphs;
    const [sent, focused, whole] = [
      this.#replyTo(this.#sent),
      this.#replyTo(this.#focused),
      all.at(-1),
    ];
    const finished = sent?.dataset.tone === "good" && whole?.dataset.tone === "good";
    const shown = finished
      ? whole
      : sent && sent.dataset.tone !== "good"
        ? sent
        : (focused ?? whole);
    for (const each of all) each.hidden = each !== shown;
  }

  #enter(/** @type {KeyboardEvent} */ { key, target, shiftKey, isComposing }) {
    if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
    const inputs = this.#inputs;
    const next = inputs[inputs.indexOf(target) + (shiftKey ? -1 : 1)];
    next?.focus();
    next?.select();
    this.#commit();
  }

  #press(/** @type {HTMLButtonElement} */ button) {
    if (!("fills" in button.dataset)) return this.#submit(button, keyOf(button), button.value);
    const about = this.#paragraphs.filter(({ dataset }) => dataset.for);
    const open = about.filter(({ dataset }) => dataset.tone !== "good");
    const unanswered = open.filter(({ dataset }) => dataset.tone !== "plain" || !dataset.text);
    const name = (unanswered.find((each) => !each.hidden) ?? unanswered[0])?.dataset.for;
    if (name) this.#submit(button, (this.#sent = name), button.value);
  }

  #commit() {
    const field = this.#typing;
    this.#typing = undefined;
    if (field) this.#submit(field, (this.#sent = keyOf(field)), field.value.trim());
  }

  /** @param {Field} field @param {string} key @param {string} text */
  #submit(field, key, text) {
    const around = /** @type {HTMLElement | null} */ (field.closest("[data-setting]"));
    const { setting, entries } = around?.dataset ?? {};
    if (!setting) return;
    if (entries === undefined) this.send({ type: "Change", settings: { [setting]: [text] } });
    else if (!("alone" in field.dataset)) this.send({ type: "ChangeEntry", setting, key, text });
    else {
      this.#focused = this.#sent = "";
      this.send({ type: "Change", settings: { [setting]: [`${key}=${text}`] } });
    }
  }
}
