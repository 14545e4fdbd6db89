import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decode, valueAt, valueNow } from "../../ui/player/payload.js";

const bytes = readFileSync("build/sample.bin"); // from sample.py
const [first, second] = decode(bytes).rows[0].panels;
const [{ x: exact, y: coarse }] = first.marks;

test("numbers arrive whole, frame by frame", () => {
  const rows = [0, 1, 2].map((frame) => [valueAt(exact, frame), valueAt(exact, frame, 1)]);
  assert.deepEqual(rows.flat(), [1.5, -2, 1e300, 0.1, NaN, 7]);
});

test("a series that ends early holds its last row", () => {
  assert.equal(valueAt(exact, 99, 1), 7);
});

test("in 16 bits, values near the frame keep their place and the rest are gaps", () => {
  const values = [0, 1, 2, 3, 4, 5].map((index) => valueAt(coarse, 0, index));
  const rounded = values.map((value) => Math.round(1000 * value) / 1000 + 0);
  assert.deepEqual(rounded, [0, 2.5, 10, -9, NaN, NaN]);
});

test("between frames a value glides", () => {
  assert.equal(valueNow(exact, { frame: 1, blend: 0.25 }, 1).toFixed(9), "1.825000000");
  assert.equal(valueNow(exact, { frame: 1, blend: 0 }), 1e300); // whatever comes next
});

test("text arrives whole, and a figure that the player has is not sent", () => {
  assert.deepEqual([first.title, JSON.parse(first.figure.json).title], ["θ", "面积"]);
  assert.deepEqual(second.figure, { key: "known" });
});

test("a shared series is sent once", () => {
  assert.equal(second.marks[0].x.data.byteOffset, exact.data.byteOffset);
});

test("bytes need not be aligned", () => {
  const shifted = Uint8Array.from([0, ...bytes]).subarray(1);
  assert.deepEqual([...decode(shifted).timeline.steps.data], [0, 1, 5]);
});
