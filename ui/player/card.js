/** A guide's card: one stop's words, its question, and the way on. */

import { actionButton } from "./controls.js";
import { changed, element, setText } from "./dom.js";
import { Markup } from "./markup.js";

export class Card {
  #place = element("span");
  #dots = element("div.sw-dots");
  #title = element("h2");
  #text = new Markup(element("div.sw-text"));
  #ask = new Markup(element("div.sw-ask"));
  /** Where the picture comes between the question and its answers, it is said again. */
  #askAgain = new Markup(element("div.sw-ask.sw-again"));
  #answers = element("div.sw-answers", { role: "group" });
  #reply = new Markup(element("div.sw-reply", { role: "status" }));
  #back = element("button.sw-button");
  #next = element("button.sw-button");
  #onward = element("button.sw-button.sw-primary");
  top = element("header", {}, this.#place, this.#dots);
  #told = element("div.sw-told", {}, this.top, this.#title, this.#text.node, this.#ask.node);
  #body = element(
    "div.sw-card-body",
    {},
    this.#told,
    this.#askAgain.node,
    this.#answers,
    this.#reply.node,
  );
  #turns = element("footer", {}, this.#back, this.#next, this.#onward);
  node = element("section.sw-card", { hidden: true }, this.#body, this.#turns);
  /** @type {Spec.Card | undefined} */ #spec;
  /** @type {Markup[]} */ #labels = [];

  constructor(/** @type {Send} */ send) {
    this.send = send;
  }

  update(/** @type {Spec.Card | undefined} */ spec) {
    this.#spec = spec;
    this.node.hidden = !spec;
    if (!spec) return;
    setText(this.#place, spec.place);
    setText(this.#title, (this.node.ariaLabel = spec.title));
    if (
      changed(
        this.#dots,
        spec.stops.map(({ label }) => label),
      )
    ) {
      this.#dots.replaceChildren(...spec.stops.map((each) => this.#dot(each)));
    }
    for (const [i, { pressed }] of spec.stops.entries()) {
      this.#dots.children[i].ariaCurrent = pressed ? "step" : "false";
    }
    if (this.#text.update(spec.text)) this.#body.scrollTop = 0;
    this.#ask.update(spec.ask);
    this.#askAgain.update(spec.ask);
    this.#askAgain.node.hidden = !spec.answers.length;
    this.#updateAnswers(spec.answers);
    this.#wire(this.#back, spec.back);
    this.#wire(this.#next, spec.next);
    this.#wire(this.#onward, spec.onward);
    this.#next.classList.toggle("sw-primary", !spec.onward);
  }

  /** @param {number} frame @param {boolean} answers Whether the stage shows them yet. */
  draw(frame, answers) {
    if (!this.#spec) return;
    const { reply, pending } = this.#spec;
    const shown = answers ? reply : pending;
    const { node } = this.#reply;
    if (changed(this.#answers, shown?.tone)) {
      node.dataset.tone = this.#answers.dataset.tone = shown?.tone ?? "";
    }
    const fresh = this.#reply.update(shown?.content ?? { html: "", live: [] });
    for (const each of [this.#text, this.#ask, this.#askAgain, this.#reply, ...this.#labels])
      each.draw(frame);
    if (fresh && shown && shown === reply && this.#spec.answers.length)
      node.scrollIntoView({ block: "nearest" });
  }

  #dot(/** @type {Spec.Action} */ action) {
    const dot = actionButton({ ...action, label: "" }, this.send);
    return Object.assign(dot, { className: "", title: action.label, ariaLabel: action.label });
  }

  /** The buttons stay while the question does, and so keep the keyboard's focus. */
  #updateAnswers(/** @type {Spec.Answer[]} */ answers) {
    if (this.#labels.length !== answers.length) {
      this.#labels = answers.map(() => new Markup(element("button")));
      this.#answers.replaceChildren(...this.#labels.map(({ node }) => node));
    }
    for (const [i, { label, action }] of answers.entries()) {
      this.#labels[i].update(label);
      const onclick = () => this.send(action.event);
      Object.assign(this.#labels[i].node, { onclick, ariaPressed: String(action.pressed) });
    }
  }

  /** @param {HTMLButtonElement} button @param {Spec.Action} [action] */
  #wire(button, action) {
    button.hidden = !action;
    if (!action) return;
    setText(button, action.label);
    // By the second click of a double click, the button may lead somewhere else.
    button.onclick = ({ detail }) => detail !== 2 && this.send(action.event);
  }
}
