import { expect, test } from "vitest";
import type { Playback } from "../player/timeline";
import { cutTo, lineStyles } from "./passage";

/** Bars 1, then 2 and 3 twice, then 4, each of four beats with one chord of two tones. */
const POSITIONS = [1, 2, 3, 2, 3, 4];
const notes = POSITIONS.flatMap((bar, index) =>
  [60, 64].map((pitch) => ({ id: `0.0.${bar}`, bar, onset_beats: 4 * index, beats: 4, pitch })),
);
const playback = {
  bars: POSITIONS.map((position, index) => ({ position, onset_beats: 4 * index, beats: 4 })),
  tempos: [{ onset_beats: 0, bpm: 90, fermata: false }],
  parts: [{ name: "Women", notes }],
} as unknown as Playback;

const wanted = (keep: (note: (typeof notes)[number]) => boolean) =>
  notes.filter(keep).map((note) => ({ ...note, duration_beats: note.beats }));
const terms = { part: 0, line: null, other_hand: null, first_bar: 2, last_bar: 3 };

test("a repeat inside the assigned bars is played, from beat zero and at the tempo in force", () => {
  const cut = cutTo(
    playback,
    wanted(({ bar }) => bar === 2 || bar === 3),
    terms,
    "",
  );
  expect(cut.bars.map((bar) => [bar.position, bar.onset_beats]).join(" ")).toBe("2,0 3,4 2,8 3,12");
  expect(cut.tempos).toEqual(playback.tempos);
});

test("assigned bars in which the part rests are kept as its introduction", () => {
  const cut = cutTo(
    playback,
    wanted(({ bar }) => bar === 4),
    { ...terms, first_bar: 3, last_bar: 4 },
    "",
  );
  expect(cut.bars.map((bar) => bar.position)).toEqual([3, 4]);
});

test("one line of a part can be silenced apart from the other", () => {
  const lower = wanted(({ bar, pitch }) => bar === 1 && pitch === 60);
  const cut = cutTo(playback, lower, { ...terms, line: 1, first_bar: 1, last_bar: 1 }, "Others");
  const parts = cut.parts.map((part) => [part.name, ...part.notes.map((note) => note.pitch)]);
  expect(parts.join(" ")).toBe("Women,60 Others,64");
});

test("a line's notes are shaded, with the tone to take from each chord", () => {
  const crossing = wanted(({ bar, pitch }) => bar < 3 && pitch === (bar === 1 ? 60 : 64));
  const labels = Object.entries(lineStyles(playback, crossing)).map(
    ([id, { label }]) => id + label,
  );
  expect(labels).toEqual(["0.0.1▼", "0.0.2▲"]);
});

test("the other hand is played as the student's own", () => {
  const left = { name: "Left", notes: [{ ...notes[0], id: "1.0.0", pitch: 48 }] };
  const hands = { ...playback, parts: [...playback.parts, left] } as Playback;
  const firstBar = { ...terms, other_hand: 1, first_bar: 1, last_bar: 1 };
  const cut = cutTo(
    hands,
    wanted(({ bar }) => bar === 1),
    firstBar,
    "",
  );
  expect(cut.parts.map((part) => part.notes.map(({ pitch }) => pitch))).toEqual([[60, 64, 48], []]);
});
