import { expect, test } from "vitest";
import { createEngraver } from "./jianpu/engraver";
import { shortened } from "./jianpu/margin";
import { excerptOf, noteId } from "./sheet";
import { cursorBar, portionsOf } from "./staff/portions";
import { lineAt, nearest, selectionAfterTap } from "./strips";

const measure = (text) => 0.55 * text.length;

/** One row of equal notes that fill four beats. Each entry holds a note's other fields. */
const row = (notes) =>
  notes.map((fields, index) => {
    const beats = 4 / notes.length;
    return { at: index * beats, beats, index, tones: [{ degree: 1 }], ...fields };
  });
const plain = (count, fields = {}) => row(Array(count).fill(fields));

/** Each bar is given as its rows. */
function sheetOf(...bars) {
  const counts = bars[0].map(() => 0);
  return {
    rows: counts.map((_, part) => ({ id: `${part}.0`, part })),
    bars: bars.map((rows, index) => ({
      onset_beats: 4 * index,
      first_notes: rows.map((notes, at) => (counts[at] += notes.length) - notes.length),
      beats: 4,
      rows,
    })),
  };
}

const layOut = (sheet, width, engrave = createEngraver(measure)) =>
  engrave(sheet, excerptOf(sheet), { width, labelled: false });
const repeated = (count, bar) => Array(count).fill(bar);

test.each([390, 780])("every line of a piece is justified to a width of %i", (width) => {
  const lines = layOut(sheetOf(...repeated(23, [plain(4)])), width);
  expect(lines.flatMap(({ bars }) => bars.map(({ position }) => position))).toHaveLength(23);
  for (const { system } of lines) {
    const last = system.bars.at(-1);
    expect(last.x + last.width).toBeCloseTo(width - 1, 0);
  }
});

test("a bar too wide for a phone goes on in the next line, and is cut between beams", () => {
  const notes = plain(32, { underlines: 3 }).map((note) => ({
    ...note,
    beams: note.index % 8 < 7 ? 3 : 0,
  }));
  const lines = layOut(sheetOf([notes]), 390);
  expect(lines.map(({ system }) => [system.width, system.notes[0].index])).toEqual([
    [390, 0],
    [390, 16],
  ]);
});

test("notes that sound together stand in one column", () => {
  const [{ system }] = layOut(sheetOf([plain(8), plain(2)]), 780);
  const xs = (at) => system.notes.filter((note) => note.row === at).map(({ x }) => x);
  expect(xs(1)).toEqual([xs(0)[0], xs(0)[4]]);
});

test("long syllables push their notes apart, and verses stand under each other", () => {
  const lyrics = [{ text: "strength" }, { text: "<b>", verse: 2 }];
  const [{ system }] = layOut(sheetOf([plain(8, { lyrics })]), 780);
  const [first, second] = ["strength", "<b>"].map((text) =>
    system.layers[0].ink.words.filter((words) => words.text === text),
  );
  expect(first[1].x - first[0].x).toBeGreaterThan(measure("strength") * first[0].size);
  expect(second[0].y - first[0].y).toBeGreaterThan(first[0].size);
});

test("signs that would meet are stacked", () => {
  const notes = row([{ text: "molto espressivo" }, { text: "dolce" }, {}, {}]);
  const [{ system }] = layOut(sheetOf([notes]), 780);
  const [first, second] = system.layers[0].ink.words;
  expect(first.y - second.y).toBeGreaterThan(first.size);
});

test("a slur that crosses a line break is drawn on both lines", () => {
  const bars = repeated(4, [plain(4, { slurs_in: 1 })]);
  const bows = layOut(sheetOf(...bars), 390).map(({ system }) =>
    system.layers[0].ink.fills.match(/C/g),
  );
  expect(bows.map((curves) => curves.length)).toEqual([2, 2]);
});

test("a new note redraws its own line alone, though it changes the ids of all later notes", () => {
  const engrave = createEngraver(measure);
  const later = Array.from({ length: 39 }, (_, index) => [plain(4, { text: String(index) })]);
  const [before, after] = [4, 5].map((count) => sheetOf([plain(count)], ...later));
  const [old, lines] = [layOut(before, 780, engrave), layOut(after, 780, engrave)];
  expect(lines.filter(({ system }, at) => system !== old[at].system)).toHaveLength(1);
  expect([before, after].map((sheet) => noteId(sheet, sheet.bars[1], 0, 2))).toEqual([
    "0.0.6",
    "0.0.7",
  ]);
});

test("an excerpt opens with the key, metre and tempo that hold there", () => {
  const sheet = sheetOf(...repeated(4, [plain(4), plain(4)]));
  Object.assign(sheet.bars[0], { key: "C", metre: [4, 4], tempos: [{ at: 0, per_minute: 60 }] });
  Object.assign(sheet.bars[2], { key: "G", tempos: [{ at: 2, per_minute: 90 }] });
  const { rows, bars, opening } = excerptOf(sheet, { first: 3, last: 3 }, [1]);
  expect(opening).toEqual({ key: "G", metre: [4, 4], tempo: { at: 0, per_minute: 60 } });
  expect([rows, bars.length, bars[0].key, bars[0].tempos.length]).toEqual([[1], 1, null, 1]);
});

test("names are shortened to fit and keep their number", () => {
  expect([6, 4, 3].map((room) => shortened("Soprano 2", room, measure))).toEqual([
    "Soprano 2",
    "Sop. 2",
    "S. 2",
  ]);
});

test("two taps select a range, a third starts again, and a repeated tap clears", () => {
  const one = selectionAfterTap(null, 5);
  expect(selectionAfterTap(one, 2)).toEqual({ first: 2, last: 5 });
  expect(selectionAfterTap({ first: 2, last: 5 }, 3)).toEqual({ first: 3, last: 3 });
  expect(selectionAfterTap(one, 5)).toBeNull();
});

test("a time between two notes lies between them, and one outside the excerpt lies nowhere", () => {
  const bars = [
    {
      onsetBeats: 4,
      stops: [
        [0, 10],
        [2, 50],
        [4, 70],
      ],
    },
  ];
  expect([3, 4, 5, 7, 8].map((beats) => lineAt(bars, beats)?.x)).toEqual([
    undefined,
    10,
    30,
    60,
    undefined,
  ]);
});

test("a tap finds the nearest box within reach", () => {
  const boxes = [0, 30].map((x) => ({ x, y: 0, width: 10, height: 10 }));
  expect([12, 24, 70].map((x) => nearest(boxes, x, 5, 20)?.x)).toEqual([0, 30, undefined]);
});

test("a long score is shown on the staff in portions, and the cursor says which", () => {
  const sheet = sheetOf(...repeated(300, [plain(4)]));
  expect(portionsOf(excerptOf(sheet))).toEqual([
    { first: 1, last: 250 },
    { first: 251, last: 300 },
  ]);
  expect([{ beats: 9 }, { notes: ["0.0.1003"] }].map((cursor) => cursorBar(sheet, cursor))).toEqual(
    [3, 251],
  );
});
