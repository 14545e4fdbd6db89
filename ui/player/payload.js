/** Reading a scene: four bytes of length, that much JSON, then the arrays it points into. */

/**
 * Numbers that may change with the frame. `data` is `frames` rows of `width` values, each to
 * be read as `low + step * value`.
 * @typedef {{data: Float64Array|Uint16Array, frames: number, width: number,
 *   low: number, step: number}} Series
 */

const decoder = new TextDecoder();
const GAP = 65535; // in a 16-bit series, a value that is not drawn

/** @param {Uint8Array} bytes @returns {Spec.Stage} */
export function decode(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, so that the arrays are aligned
  const length = new DataView(buffer).getUint32(0, true);
  const base = 4 + length;
  return JSON.parse(decoder.decode(new Uint8Array(buffer, 4, length)), (_, value) => {
    if (!value?.$) return value;
    const [type, offset, frames, width, low = 0, step = 1] = value.$;
    if (type === "text") return decoder.decode(new Uint8Array(buffer, base + offset, width));
    const Numbers = type === "f8" ? Float64Array : Uint16Array;
    return { data: new Numbers(buffer, base + offset, frames * width), frames, width, low, step };
  });
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @param {Spec.Remarks | undefined} remarks @param {number} frame */
export function remarkAt(remarks, frame) {
  return remarks?.options[valueAt(remarks.which, frame)];
}

/** A series that ends early holds its last row. @param {Series} series @param {number} frame */
export function valueAt({ data, frames, width, low, step }, frame, index = 0) {
  const raw = data[Math.min(frame, frames - 1) * width + index];
  return raw === GAP && data.BYTES_PER_ELEMENT === 2 ? NaN : low + step * raw;
}

/**
 * The same, part of the way to the next frame, so that marks glide.
 * @param {Series} series @param {import("./clock.js").Moment} moment
 */
export function valueNow(series, { frame, blend }, index = 0) {
  const here = valueAt(series, frame, index);
  if (!blend || series.frames === 1) return here;
  return here + blend * (valueAt(series, frame + 1, index) - here);
}
