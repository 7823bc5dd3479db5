import { expect, test } from "vitest";
import { barsAround, secondsAt } from "./excerpt";

const notes = [0, 1, 2, 3, 4, 5, 6, 7].map((onset_s) => ({ onset_s, duration_s: 1, pitch: 60 }));
const bars = [1, 2, 3, 4].map((position) => ({ onset_s: 2 * (position - 1), position }));
const onsets = (items: { onset_s: number }[]) => items.map((item) => item.onset_s);

test("a match that starts and ends inside bars shows those bars whole", () => {
  const excerpt = barsAround({ notes, bars }, 3, 4.5);
  expect(onsets(excerpt.notes)).toEqual([2, 3, 4, 5]);
  expect(excerpt.bars.map((bar) => bar.position)).toEqual([2, 3]);
});

test("rounding at a bar line adds no bar", () => {
  expect(onsets(barsAround({ notes, bars }, 1.999, 4.001).bars)).toEqual([2]);
});

test("the last bar runs to the end of the tune", () => {
  expect(onsets(barsAround({ notes, bars }, 6, 6.5).notes)).toEqual([6, 7]);
});

test("a melody without bars shows the matched notes", () => {
  expect(onsets(barsAround({ notes, bars: [] }, 3, 5).notes)).toEqual([3, 4]);
});

test("the cursor is carried from beats to the melody's own time, note by note", () => {
  const located = [
    { beats: 8, time_s: 30 },
    { beats: 9, time_s: 30.5 },
    { beats: 11, time_s: 32.5 },
  ];
  expect([7, 8.5, 10, 11].map((beats) => secondsAt(located, beats))).toEqual([
    null,
    30.25,
    31.5,
    null,
  ]);
});
