/** Numbers as people read them. */

import { valueAt } from "./payload.js";

/** @type {Record<string, string>} */
const RAISED = { "-": "⁻", "+": "", ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries()) };
const [SHORT, PADDED] = [1, 4].map(
  (fewest) =>
    new Intl.NumberFormat("en", { minimumSignificantDigits: fewest, maximumSignificantDigits: 4 }),
);

/** Four significant digits, with a power of ten when very large or small. */
export function format(/** @type {number} */ value, { padded = false } = {}) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : "";
  if (size === 0) return "0";
  if (size >= 1e-4 && size < 1e7) return sign + (padded ? PADDED : SHORT).format(size);
  const [digits, power] = size.toExponential(2).split("e");
  return `${sign}${Number(digits)}×10${[...power].map((each) => RAISED[each]).join("")}`;
}

/** @param {Spec.Live} spec @param {number} frame */
export function liveText({ values, bracket, signed }, frame) {
  const text = format(valueAt(values, frame));
  const negative = text[0] === "−";
  if (signed) return negative ? `\u00a0− ${text.slice(1)}` : `\u00a0+ ${text}`;
  return bracket && negative ? `(${text})` : text;
}
