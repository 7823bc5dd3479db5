import { expect, test } from "vitest";
import { contourPath, pitchRange, timeRange } from "./geometry";
import { hzOf, pitchOf } from "./pitch";

const axes = { x: (timeS: number) => timeS, y: (pitch: number) => pitch };
const pathThrough = (pitches: (number | null)[]) =>
  contourPath(
    pitches.map((pitch, timeS) => ({ timeS, pitch })),
    axes,
  );
const notesAt = (pitches: number[]) =>
  pitches.map((pitch, index) => ({ onset_s: 2 + index, duration_s: 0.5, pitch }));

test("the pen lifts over a breath", () => {
  expect(pathThrough([60, 62, null, 62, 61])).toBe("M0.0 60.0L1.0 62.0M3.0 62.0L4.0 61.0");
});

test("an octave slip draws no spike", () => {
  expect(pathThrough([60, 72, 60])).not.toContain("L");
});

test("a tune on one note is drawn in the middle", () => {
  expect(pitchRange(notesAt([60, 60]))).toEqual({ low: 53, high: 67 });
});

test("a wide tune keeps a margin and runs to the end of its last note", () => {
  const notes = notesAt([55, 79, 60]);
  expect(pitchRange(notes)).toEqual({ low: 53, high: 81 });
  expect(timeRange(notes)).toEqual({ startS: 2, endS: 4.5 });
});

test("middle C is 261.63 Hz", () => {
  expect(hzOf(60)).toBeCloseTo(261.63);
  expect(pitchOf(261.63)).toBeCloseTo(60);
});
