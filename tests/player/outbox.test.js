import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../ui/player/outbox.js";

const gesture = (name, x, live) => ({ type: "Gesture", name, points: [[x, 0]], live });
const places = (events) => events.map(({ points }) => points[0][0]);

test("an event that is sent again keeps its id, until it is answered", () => {
  const outbox = new Outbox();
  outbox.add(gesture("add", 1));
  const [first] = outbox.take();
  outbox.add(gesture("add", 2));
  const [again, second] = outbox.take();
  assert.deepEqual(again, first);
  assert.notEqual(second.id, first.id);
  outbox.answered("an older one");
  outbox.answered(undefined);
  assert.deepEqual(places(outbox.take()), [1, 2]);
  outbox.answered(first.id);
  assert.deepEqual(outbox.take(), [second]);
});

test("of a drag only the latest place waits, and of clicks every one", () => {
  const outbox = new Outbox();
  for (const x of [1, 2, 3]) outbox.add(gesture("line", x, x < 3));
  for (const x of [4, 5]) outbox.add(gesture("add", x));
  assert.deepEqual(places(outbox.take()), [3, 4, 5]);
});

test("changes that wait become one, but never across another event", () => {
  const outbox = new Outbox();
  outbox.add({ type: "Change", settings: { rate: ["1"], seed: ["2"] }, replay: true, live: true });
  outbox.add({ type: "Change", settings: { rate: ["3"] } });
  outbox.add({ type: "OpenExample", name: "zigzag" });
  outbox.add({ type: "Change", settings: { rate: ["4"] } });
  const [{ settings, replay, live }, ...rest] = outbox.take();
  assert.deepEqual([settings, replay, live], [{ rate: ["3"], seed: ["2"] }, true, undefined]);
  assert.equal(rest.length, 2);
});
