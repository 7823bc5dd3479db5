import { expect, test } from "vitest";
import type { Playback } from "../player/timeline";
import { merged } from "./changes";
import { choicesFor } from "./choices";
import { across, nextDoubt, standingOf, type Stop } from "./notes";
import { degreeOf, plucksOf, soundingAt } from "./stringing";

const TONE = {
  pitch: 67,
  hand: "right",
  finger: 1,
  string: 3,
  pressed: 1,
  stroke: "tuo",
  held: false,
} as const;
const STRINGING = { tuning: "D", tonic_pitch: 62, open_pitches: [71, 69, 66, 64, 62] };

function stop(id: string, fields: Partial<Stop> = {}): Stop {
  const place = { bar: 1, row: 0, beats: 0, degrees: [4] };
  return { id, tones: [TONE], probability: 1, doubtful: false, given: false, ...place, ...fields };
}

test("a later change to a note wins, and changes to other notes stay", () => {
  expect(merged({ key: "G", locks: { a: {}, b: {} } }, { locks: { a: null } })).toEqual({
    key: "G",
    locks: { a: null, b: {} },
  });
});

test("the next doubt goes round, and skips what the teacher has settled", () => {
  const stops = [stop("a", { doubtful: true }), stop("b", { doubtful: true }), stop("c")];
  const locks = { a: { stroke: "mo" } } as const;
  expect(nextDoubt(stops, locks, stops[2])?.id).toBe("b");
  expect(standingOf(stop("d", { tones: [{ ...TONE, finger: null }] }), {})).toBe("unplayable");
});

test("up goes through a chord and then to the other hand", () => {
  const chord = stop("left", { row: 1, beats: 2, tones: [TONE, TONE] });
  const stops = [stop("early"), stop("above", { beats: 2 }), chord];
  expect(across(stops, chord, 0, 1)).toEqual({ id: "left", tone: 1 });
  expect(across(stops, chord, 1, 1)).toEqual({ id: "above", tone: 0 });
});

test("a finger that moves to another tone of a chord leaves the one it had", () => {
  const choices = choicesFor("piano", stop("a", { tones: [TONE, TONE] }), 1, {
    fingers: [2, null],
  });
  expect(choices.find(({ key }) => key === "2")?.lock).toEqual({ fingers: [null, 2] });
  expect(choices.find(({ key }) => key === "5")?.lock).toEqual({ fingers: [2, 5] });
});

test("a 4 presses the 3 string, and a slide presses only once it begins", () => {
  const bend = [
    { share: 0.25, semitones: 0 },
    { share: 0.6, semitones: 2 },
  ];
  const notes = [
    { id: "a", pitch: 67, onset_beats: 0, beats: 1 },
    { id: "b", pitch: 69, onset_beats: 1, beats: 1, bend },
  ];
  const plucks = plucksOf({ parts: [{ notes }] } as Playback, [stop("a"), stop("b")], STRINGING);
  const at = (beats: number) =>
    soundingAt(plucks, beats).map(({ string, pressed }) => [string, pressed]);
  expect([0.5, 1.1, 1.5, 2].map(at)).toEqual([[[3, true]], [[2, false]], [[2, true]], []]);
  expect(degreeOf(45, STRINGING)).toEqual({ degree: 5, octave: -2 });
});
