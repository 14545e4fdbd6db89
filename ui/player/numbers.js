/** Numbers as people read them. */

/** @type {Record<string, string>} */
const RAISED = { "-": "⁻", "+": "", ...Object.fromEntries([..."⁰¹²³⁴⁵⁶⁷⁸⁹"].entries()) };
const ordinary = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

/** Four significant digits, with a power of ten when very large or small. */
export function format(/** @type {number} */ value) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : "";
  if (size === 0 || (size >= 1e-4 && size < 1e7)) return sign + ordinary.format(size);
  const [digits, power] = size.toExponential(2).split("e");
  return `${sign}${Number(digits)}×10${[...power].map((each) => RAISED[each]).join("")}`;
}
