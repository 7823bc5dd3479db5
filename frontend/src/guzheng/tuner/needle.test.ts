import { expect, test } from "vitest";
import { adviceFor, bridgeMoves, isDone, nearestString, steadyPitch, withReading } from "./needle";
import type { Recent } from "./needle";

const after = (pitches: (number | null)[], peakDb = -20) =>
  steadyPitch(
    pitches.reduce<Recent>((recent, pitch) => withReading(recent, { pitch, peakDb }), []),
  );

test("the needle ignores stray octaves and gaps", () => {
  const pitches = [74, 62.1, 61.9, null, 62, 50, 62.05, 61.95, 62, 62, 62];
  expect(after(pitches)).toBeCloseTo(62);
});

test("a brief, wandering or faint sound moves nothing", () => {
  expect(after([62, 62, 62])).toBeNull();
  expect(after(Array.from({ length: 15 }, (_, step) => 60 + step / 4))).toBeNull();
  expect(after(Array(15).fill(43), -70)).toBeNull();
});

test("nobody is told to tighten a string towards another string's pitch", () => {
  expect(nearestString([86, 83, 81], 82.4)).toBe(2);
  const advice = [-200, -100, -5, 6].map(adviceFor);
  expect(advice).toEqual(["otherString", "tighten", "inTune", "loosen"]);
});

test("a string stays done until it is plainly off", () => {
  expect([isDone(false, 9), isDone(true, 9), isDone(true, 20)]).toEqual([false, true, false]);
});

test("going from D to G raises the F sharps", () => {
  expect(bridgeMoves([86, 83, 81, 78, 76], [86, 83, 81, 79, 76])).toEqual({ up: [4], down: [] });
});
