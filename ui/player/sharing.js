/** A link to this very frame: copied, and shown with its QR code. */

import { element, openDialog } from "./dom.js";

// Streamlit Community Cloud shows /line as a frame around /~/+/line, and links go to the former.
const CLOUD_FRAME = /^\/~\/\+(\/|$)/;

/** Copy the link, and ask the session what to show. @param {string} query @param {Send} send */
export async function beginSharing(query, send) {
  const address = `${location.origin}${location.pathname.replace(CLOUD_FRAME, "/")}?${query}`;
  // Only secure pages have a clipboard; on others the link is shown, to copy by hand.
  const [{ status }] = await Promise.allSettled([
    navigator.clipboard?.writeText(address) ?? Promise.reject(),
  ]);
  send({ type: "Share", address, copied: status === "fulfilled" });
}

/** @param {HTMLDialogElement} dialog @param {Spec.Sharing} share @param {Spec.Stage["words"]} words */
export function showSharing(dialog, { address, lines, code }, words) {
  const box = element("textarea.sw-box", { value: address, readOnly: true, ariaLabel: words.link });
  const picture = code ? [element("img", { src: code, alt: words.qr })] : [];
  const text = lines.map((line) => element("p", {}, line));
  openDialog(dialog, words.share, [...text, box, ...picture], words.close);
  box.select();
}
