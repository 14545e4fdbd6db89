/** A panel in which the learner types. A scene never takes away what they have typed. */

import { changed, element, setText } from "./dom.js";
import { Markup } from "./markup.js";
import { store, stored } from "./memory.js";

/** Text that has not been run, by the place and the text it began from. @type {Map<string, string>} */
const drafts = new Map(stored("drafts") ?? []);
const keyOf = (/** @type {Spec.Editor} */ { place, value }) => `${place}\n${value}`;

export class Editor {
  #title = element("span.sw-title");
  #opening = element("div.sw-opening");
  /** The same text, unseen, behind the box: it carries line numbers and marks, and sets the height. */
  #backdrop = element("div.sw-backdrop", { ariaHidden: "true" });
  #box = element("textarea", { rows: 1, spellcheck: false, autocomplete: "off" });
  #lines = element("div.sw-typed", {}, this.#backdrop, this.#box);
  #code = element("div.sw-code", {}, this.#opening, this.#lines);
  #tabs = element("div.sw-tabs");
  #help = new Markup(element("div.sw-help", { tabIndex: 0 }));
  #run = element("button.sw-button.sw-primary.sw-run", { ariaKeyShortcuts: "Control+Enter" });
  #said = new Markup(element("p", { role: "status" }));
  #button = element("button.sw-button");
  #feedback = element("div.sw-banner", {}, this.#said.node, this.#button);
  node = element(
    "figure.sw-panel.sw-editor",
    {},
    element("figcaption", {}, this.#title),
    this.#code,
    element("div.sw-outcome", {}, this.#run, this.#feedback),
    this.#tabs,
    this.#help.node,
  );
  /** Nothing asks for it before the first `update`. @type {Spec.Editor} */
  #spec = /** @type {any} */ (undefined);
  /** Texts that have been run, and not yet answered. @type {Set<string>} */ #sent = new Set();
  #tab = 0;

  constructor(/** @type {Send} */ send) {
    this.send = send;
    // A phone would otherwise capitalise names, and "correct" them and their punctuation.
    for (const name of ["autocapitalize", "autocorrect"]) this.#box.setAttribute(name, "off");
    this.#box.oninput = () => this.#keep();
    this.#box.onclick = () => this.#selectBlank();
    this.#box.onkeydown = (event) => {
      if (event.key === "Tab" && !event.shiftKey && this.#nextBlank()) event.preventDefault();
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#submit();
    };
    this.#run.onclick = () => this.#submit();
    this.#code.onclick = ({ target }) => target === this.#code && this.#box.focus();
  }

  /** @param {Spec.Panel} panel @param {boolean} settled */
  update({ title, editor: spec }, settled) {
    if (!spec) return;
    const before = this.#spec;
    const here = before?.place === spec.place;
    const typing = document.activeElement === this.#box && this.#box.value !== before?.value;
    const carried = here && this.#box.value.trim() && (typing || this.#sent.has(spec.value));
    if (carried) drafts.delete(keyOf(before));
    else {
      const text = drafts.get(keyOf(spec)) ?? spec.value;
      if (this.#box.value !== text) this.#box.value = text;
    }
    if (settled) this.#sent.clear();
    if (!here) this.#tab = 0;
    this.#spec = spec;
    setText(this.#title, (this.#box.ariaLabel = title));
    setText(this.#opening, spec.opening ?? "");
    setText(this.#run, spec.words.run);
    this.#run.hidden = this.#box.readOnly = spec.fixed;
    this.#showHelp();
    this.#keep();
  }

  write() {}

  get #tooLong() {
    return [...this.#box.value].length > this.#spec.longest;
  }

  #submit() {
    if (this.#tooLong || this.#spec.fixed) return;
    this.#sent.add(this.#box.value);
    this.send({ type: "Change", settings: { [this.#spec.id]: [this.#box.value] }, replay: true });
  }

  /** Note the text, and show what is true of it. */
  #keep() {
    const spec = this.#spec;
    const text = this.#box.value;
    const edited = text !== spec.value;
    if (edited && text.trim()) drafts.set(keyOf(spec), text);
    else drafts.delete(keyOf(spec));
    store("drafts", [...drafts]);

    const { tone, html, marked, button, event } = spec.feedback;
    const instead = this.#tooLong ? spec.words.too_long : null;
    this.#feedback.dataset.tone = instead ? "bad" : tone;
    this.#feedback.classList.toggle("sw-edited", edited && !instead);
    this.#said.update({ html: instead ?? html, live: [] });
    // The words stay while the text is mended by them, but their button would act on the old text.
    this.#button.hidden = !edited && (!event || spec.fixed);
    setText(this.#button, edited ? spec.words.undo : (button ?? ""));
    this.#button.onclick = () => (edited ? this.#undo() : event && this.send(event));
    this.#drawBackdrop(text, edited ? undefined : marked);
  }

  /** As if typed, so that Ctrl+Z can bring the edits back. No newer call does that. */
  #undo() {
    const { value } = this.#spec;
    this.#box.focus();
    this.#box.select();
    if (!document.execCommand("insertText", false, value)) this.#box.value = value;
    this.#keep();
  }

  /** @param {string} text @param {[number, number]} [marked] */
  #drawBackdrop(text, marked) {
    if (!changed(this.#backdrop, [text, marked])) return;
    // Python counts characters, where JavaScript counts an emoji as two.
    const [from, to] = (marked ?? [0, 0]).map((count) => [...text].slice(0, count).join("").length);
    const { blank } = this.#spec;
    const withBlanks = (/** @type {string} */ part) =>
      part.split(blank).flatMap((each, i) => (i ? [element("span", {}, blank), each] : [each]));
    let start = 0;
    const lines = text.split("\n").map((line) => {
      const [left, right] = [from, to].map((each) => Math.max(each - start, 0));
      start += line.length + 1;
      const inside = line.slice(left, right);
      const mark = inside ? [element("mark", {}, inside)] : [];
      const [head, tail] = [line.slice(0, left), line.slice(right)].map(withBlanks);
      return element("div", {}, ...head, ...mark, ...tail);
    });
    this.#backdrop.replaceChildren(...lines);
    this.#backdrop.dataset.tone = this.#spec.feedback.tone;
    const mark = this.#backdrop.querySelector("mark");
    if (mark) this.#code.scrollTop = mark.offsetTop - this.#code.clientHeight / 2;
  }

  /** So that what is typed next takes the blank's place. */
  #selectBlank() {
    const { value, selectionStart: caret, selectionEnd } = this.#box;
    const { blank } = this.#spec;
    const start = value.lastIndexOf(blank, caret);
    if (caret === selectionEnd && start >= 0 && caret <= start + blank.length)
      this.#box.setSelectionRange(start, start + blank.length);
  }

  /** Whether there was one. After the last, Tab leaves the box as usual. */
  #nextBlank() {
    const { blank } = this.#spec;
    const start = this.#box.value.indexOf(blank, this.#box.selectionEnd);
    if (start >= 0) this.#box.setSelectionRange(start, start + blank.length);
    return start >= 0;
  }

  #showHelp() {
    const { helps } = this.#spec;
    const labels = helps.map(({ label }) => label);
    if (changed(this.#tabs, labels)) {
      const choose = (/** @type {number} */ i) => () => {
        this.#tab = i;
        this.#showHelp();
      };
      this.#tabs.replaceChildren(
        ...labels.map((label, i) => element("button", { onclick: choose(i) }, label)),
      );
    }
    for (const [i, tab] of [...this.#tabs.children].entries())
      tab.ariaPressed = String(i === this.#tab);
    this.#help.update({ html: helps[this.#tab]?.html ?? "", live: [] });
  }
}
