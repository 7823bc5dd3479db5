import { expect, test } from "vitest";
import { countAt, countInTo, eightsFrom, numbersIn, sectionStretch, type Chart } from "./chart";
import { chordLabel, finalOf } from "./naming";
import { fitTaps, markBar, markOne, moveBoundary, nudgeBoundary, splitAt } from "./track/edits";
import type { Analysis } from "./tracks";

const steps = (first: number, step: number, length: number) =>
  Array.from({ length }, (_, index) => first + index * step);

/** Two beats of lead-in and four eights, at 120. */
const chart: Chart = {
  duration_s: 17,
  tempo_bpm: 120,
  beats_per_bar: 4,
  counts_per_eight: 8,
  downbeats_s: steps(1, 2, 8),
  chords: [],
  sections: [
    { start_s: 0, end_s: 9.3, label: "A" },
    { start_s: 9.3, end_s: 17, label: "C" },
  ],
  eights: [
    {
      start_s: 0,
      end_s: 1,
      number: null,
      beats_s: [0, 0.5],
      first_count: 7,
      section: 0,
      notes: [],
    },
    ...steps(1, 4, 4).map((start_s, index) => ({
      ...{ start_s, end_s: start_s + 4, number: index + 1, beats_s: steps(start_s, 0.5, 8) },
      ...{ first_count: 1, section: index >> 1, notes: [] },
    })),
  ],
};
const analysis = { chart, corrections: { bars_s: [3, 40], ones_s: [5] } } as Analysis;

test("the count follows the beats, and a lead-in ends an eight", () => {
  expect([0, 0.6, 0.999, 4.9, 5].map((timeS) => countAt(chart, timeS))).toEqual([7, 8, 1, 8, 1]);
});

test("loops are whole eights, even of a section that starts off the bar", () => {
  expect(eightsFrom(chart, 6, 2)).toEqual({ start_s: 5, end_s: 13 });
  expect(numbersIn(chart, eightsFrom(chart, 10, 8))).toEqual([3, 4]);
  expect(sectionStretch(chart, 1)).toEqual({ start_s: 9, end_s: 17 });
});

test("a count-in leads to the first count", () => {
  const [leadIn, first] = chart.eights.map((eight) => countInTo(chart, eight));
  expect(first).toEqual([5, 6, 7, 8].map((count) => ({ count, beforeS: (9 - count) / 2 })));
  expect(leadIn?.map(({ count }) => count)).toEqual([3, 4, 5, 6]);
});

test("one late tap hardly moves the tempo or the beat", () => {
  const { tempoBpm, beatAtS } = fitTaps([10, 10.5, 11, 11.58, 12, 12.5]);
  expect(Math.abs(tempoBpm - 120)).toBeLessThan(1);
  expect(beatAtS).toBeCloseTo(11.5, 1);
});

test("a new mark replaces an earlier try and leaves distant ones", () => {
  expect(markBar(8)(analysis)).toEqual({ bars_s: [40, 8], ones_s: [] });
  expect(markOne(5.5)(analysis).ones_s).toEqual([5.5]);
  expect(markOne(7)(analysis).ones_s).toEqual([5, 7]);
});

test("boundaries go to bar lines and never pass a neighbour", () => {
  expect(nudgeBoundary(1, 1)(analysis).sections?.[1]?.start_s).toBe(11);
  expect(nudgeBoundary(1, -1)(analysis).sections?.[1]?.start_s).toBe(9);
  expect(moveBoundary(1, 0.2)(analysis)).toEqual({});
  expect(splitAt(4.6)(analysis).sections?.[1]).toEqual({ start_s: 5, label: "B" });
});

test("chords are spelt as musicians write them", () => {
  expect(["Bb:min", "F#:7", "C:maj", "N"].map(chordLabel)).toEqual(["B♭m", "F♯7", "C", ""]);
});

test("a mode's final is spelt in the key of its gong", () => {
  const finals = [
    finalOf({ gong: 6, mode: "zhi" }),
    finalOf({ gong: 1, mode: "yu" }),
    finalOf({ gong: 2, mode: "jue" }),
  ];
  expect(finals).toEqual(["C♯", "B♭", "F♯"]);
});
