import { expect, test } from "vitest";
import { countRight, heardAt, SIGNS, stylesOf, worstHeard, type NoteResult } from "./verdicts";

function result(id: string, heardS: number | null, rest?: Partial<NoteResult>): NoteResult {
  return {
    id,
    bar: 1,
    onset_beats: 0,
    pitch: 60,
    verdict: heardS === null ? "missed" : "correct",
    heard_s: heardS,
    heard_end_s: heardS === null ? null : heardS + 0.5,
    cents: 0,
    timing_ms: 0,
    timing: "on_time",
    techniques: [],
    ...rest,
  };
}

const flatAndLate = { verdict: "wrong_pitch", cents: -120, timing: "late" } as const;

test("every verdict can be told without its colour", () => {
  const labels = Object.values(SIGNS).map(({ label }) => label);
  expect(new Set(labels).size).toBe(labels.length);
});

test("a repeated note shows each different result, and its worst is heard first", () => {
  const passes = [result("a", 1), result("a", 5, flatAndLate), result("a", 9), result("a", null)];
  expect(stylesOf(passes, [])).toEqual({ a: { colour: SIGNS.flat.colour, label: "✓/▼»/✕" } });
  expect(worstHeard(passes)?.heard_s).toBe(5);
});

test("a comment is pinned to the first note of its bar", () => {
  const notes = [result("a", 1), result("b", 2, { bar: 2 }), result("c", 3, { bar: 2 })];
  expect(Object.values(stylesOf(notes, [2])).map(({ label }) => label)).toEqual(["✓", "✎✓", "✓"]);
});

test("the cursor passes missed notes by, and leaves in a long silence", () => {
  const notes = [result("a", 1), result("b", null), result("c", 2)];
  const ids = [0.5, 1.9, 2.1, 9].map((timeS) => heardAt(notes, timeS)?.id);
  expect(ids).toEqual([undefined, "a", "c", undefined]);
});

test("a late note is right when sung, but not in a rhythm", () => {
  const sung = [result("a", 1), result("b", 2, { timing: "late" })];
  expect(countRight(sung)).toBe(2);
  expect(countRight(sung.map((note) => ({ ...note, cents: null })))).toBe(1);
});
