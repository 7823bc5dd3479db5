import { expect, test } from "vitest";
import { clapsIn, delayOf } from "./delay";

const strokes = (offsets: number[]) => offsets.map((offset, beat) => 0.75 * beat + offset);

test("a delay is the usual offset, whatever one slip and the count-in hold", () => {
  const even = strokes([0.2, 0.21, 0.19, 0.2, 0.35, 0.2, 0.21, 0.19]);
  expect(delayOf([-1.5, -0.6, ...even])).toBeCloseTo(0.2);
});

test("too few strokes, scattered ones and two to a click give no delay", () => {
  const exact = strokes(Array<number>(8).fill(0));
  expect(delayOf(exact.slice(5))).toBe("few");
  expect(delayOf(strokes([0, 0.1, -0.1, 0.2, 0.05, -0.15, 0.3, 0]))).toBe("uneven");
  expect(delayOf([...exact, ...exact.map((timeS) => timeS + 0.375)])).toBe("uneven");
});

test("claps are found above the room, and not in it", () => {
  const samples = Float32Array.from({ length: 9000 }, (_, index) => 0.01 * Math.sin(index));
  expect(clapsIn(samples, 2, 1000)).toEqual([]);
  for (let beat = 0; beat < 8; beat++) samples[2120 + 750 * beat] = -0.5;
  expect(delayOf(clapsIn(samples, 2, 1000))).toBeCloseTo(0.12);
});
