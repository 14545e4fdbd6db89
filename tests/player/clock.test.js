import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, floorIndex } from "../../ui/player/clock.js";

/** A clock whose frames are at 0, 1, 2 and 4 seconds, and a screen that refreshes when told to. */
function bench() {
  const requests = new Map();
  let [now, count] = [5000, 0];
  globalThis.requestAnimationFrame = (tick) => requests.set(++count, tick) && count;
  globalThis.cancelAnimationFrame = (id) => requests.delete(id);
  const clock = Object.assign(new Clock(() => {}), { times: [0, 1, 2, 4] });
  const refresh = (times, milliseconds = 125) => {
    for (let i = 0; i < times; i++) {
      now += milliseconds;
      for (const [id, tick] of [...requests]) requests.delete(id) && tick(now);
    }
  };
  return { clock, refresh, requests };
}

test("it glides between frames while playing, and stops on a whole one", () => {
  const { clock, refresh } = bench();
  clock.play();
  refresh(1 + 20);
  assert.deepEqual(clock.moment, { frame: 2, blend: 0.25 });
  clock.seek();
  refresh(5);
  assert.deepEqual([clock.moment, clock.time], [{ frame: 2, blend: 0 }, 2]);
});

test("it stops where it was told to, and asks for no more refreshes", () => {
  const { clock, refresh, requests } = bench();
  clock.play(1);
  refresh(50);
  assert.deepEqual([clock.time, clock.playing, requests.size], [1, false, 0]);
});

test("from the end it starts again", () => {
  const { clock } = bench();
  clock.seek(99);
  assert.equal(clock.moment.frame, 3);
  clock.play();
  assert.deepEqual([clock.time, clock.playing], [0, true]);
});

test("speed scales time, and playing twice does not", () => {
  const { clock, refresh } = bench();
  clock.speed = 2;
  clock.play();
  clock.play();
  refresh(1 + 4);
  assert.equal(clock.time, 1);
});

test("after a stall it carries on from about the same place", () => {
  const { clock, refresh } = bench();
  clock.play();
  refresh(2, 60_000);
  assert.equal(clock.time, 0.25);
});

test("one frame does not play", () => {
  const { clock, requests } = bench();
  clock.times = [0];
  clock.play();
  assert.deepEqual([clock.playing, requests.size], [false, 0]);
});

test("floorIndex agrees with a search from the end", () => {
  const sorted = [0, 1, 1, 3, 8, 8, 20];
  for (let value = -1; value < 22; value += 0.5) {
    const last = sorted.findLastIndex((each) => each <= value);
    assert.equal(floorIndex(sorted, value), Math.max(last, 0));
  }
});
