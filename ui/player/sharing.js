/** A link to this very frame: copied, and shown with its QR code. */

import { element } from "./dom.js";

export class Sharing {
  node = element("dialog.sw-dialog.sw-share");

  /** Copy the link, and ask the server what to show about it. */
  begin(query, send) {
    const address = `${location.origin}${location.pathname}?${query}`;
    const tell = (copied) => send({ share: { address, copied } });
    // Only secure pages have a clipboard; on others the link is shown, to copy by hand.
    if (!navigator.clipboard) return tell(false);
    navigator.clipboard.writeText(address).then(
      () => tell(true),
      () => tell(false),
    );
  }

  show({ address, lines, code }, words) {
    const box = element("textarea.sw-box", {
      value: address,
      readOnly: true,
      "aria-label": words.link,
    });
    this.node.ariaLabel = words.share;
    this.node.replaceChildren(
      element("h2", {}, words.share),
      ...lines.map((line) => element("p", {}, line)),
      box,
      code ? element("img", { src: code, alt: words.qr }) : "",
      element("button.sw-button", { onclick: () => this.node.close() }, words.close),
    );
    this.node.showModal();
    box.select();
  }
}
