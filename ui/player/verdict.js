/** The banner under the charts: what is happening now, and at the ending the verdict. */

import { Banner, Sentence } from "./captions.js";
import { element, setText } from "./dom.js";
import { remarkAt } from "./payload.js";

/** Its three states lie on top of each other, so that the charts keep their size throughout. */
export class Verdict {
  #heading = element("strong");
  #sentence = new Sentence();
  #skip = element("button.sw-button");
  #now = element("div.sw-banner", {}, element("p", {}, this.#heading, " ", this.#sentence.node));
  #question = element("p");
  #reveal = element("button.sw-button");
  #held = element("div.sw-banner.sw-held", {}, this.#question, this.#reveal);
  /** @type {Spec.Remarks | undefined} */ #remarks;

  constructor(/** @type {import("./player.js").Player} */ player) {
    this.ending = new Banner("ending", player.send);
    this.#skip.onclick = () => player.goTo(Infinity);
    this.#reveal.onclick = () => player.reveal();
    this.#now.append(this.#skip);
    this.node = element("div.sw-verdict", {}, this.ending.node, this.#now, this.#held);
  }

  update(/** @type {Spec.Stage} */ { verdict, meanwhile, conceal, timeline, words, card }) {
    this.#remarks = meanwhile;
    this.ending.update(verdict);
    this.node.hidden = !verdict;
    this.#now.hidden = !meanwhile;
    this.#held.hidden = !conceal || Boolean(card);
    this.#skip.hidden = Boolean(timeline.choices);
    setText(this.#skip, words.end);
    setText(this.#question, words.concealed);
    setText(this.#reveal, words.reveal);
  }

  /** @param {number} frame @param {boolean} ended @param {boolean} answers */
  draw(frame, ended, answers) {
    const remark = remarkAt(this.#remarks, frame);
    const held = !answers && !this.#held.hidden;
    const shown = held ? this.#held : remark && !ended ? this.#now : this.ending.node;
    for (const each of this.node.children) each.classList.toggle("sw-unseen", each !== shown);
    if (!remark) return;
    if (this.#now.dataset.tone !== remark.tone) this.#now.dataset.tone = remark.tone;
    setText(this.#heading, remark.heading);
    this.#sentence.update(remark.text);
    this.#sentence.draw(frame);
  }
}
