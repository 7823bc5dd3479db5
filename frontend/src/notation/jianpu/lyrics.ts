/** Words under the notes, a line for each verse. */

import type { SheetNote } from "../sheet";
import type { Measure } from "./ink";
import type { Row } from "./row";

type Syllable = NonNullable<SheetNote["lyrics"]>[number];

const LYRIC_SIZE = 15;
const VERSE_STEP = 19;
export const VERSE_NUMBER_WIDTH = 14;
/** Chinese needs neither spaces nor hyphens. */
const ENDS_SQUARE = /[\u3000-\uffff]$/;
const PUNCTUATED = /^((?:\d[\d &]*\.\s*)?\p{P}*)(.*?)(\p{P}*)$/su;

/** The letters are centred under the note, and punctuation or a verse's number hangs to the side. */
export function syllableExtent({ text, hyphen }: Syllable, measure: Measure) {
  const [, before = "", letters = ""] = (text.length > 1 && PUNCTUATED.exec(text)) || [];
  const width = measure(text) * LYRIC_SIZE;
  const left = letters ? (measure(before) + measure(letters) / 2) * LYRIC_SIZE : width / 2;

  return { left, right: width - left, space: ENDS_SQUARE.test(text) ? 2 : hyphen ? 10 : 6 };
}

/** `numbersX` is where the verses' numbers go, in a row that has several. */
export function drawLyrics({ ink, below, notes, measure, right }: Row, numbersX?: number) {
  const verses = new Map<number, { syllable: Syllable; from: number; to: number }[]>();
  for (const { note, x } of notes) {
    for (const syllable of note.lyrics ?? []) {
      const { verse = 1 } = syllable;
      const extent = syllableExtent(syllable, measure);
      const line = verses.get(verse) ?? [];
      line.push({ syllable, from: x - extent.left, to: x + extent.right });
      verses.set(verse, line);
    }
  }
  if (verses.size) below.raise(0, below.width, Math.max(below.highest, 7) + 2);
  const isNumbered = numbersX !== undefined && (verses.size > 1 || !verses.has(1));
  for (const [verse, line] of [...verses].sort(([a], [b]) => a - b)) {
    const y = below.stack(0, below.width, VERSE_STEP, 0) + LYRIC_SIZE;
    const hasOwnNumber = line.some(({ syllable }) => /^\d/.test(syllable.text));
    if (isNumbered && !hasOwnNumber) ink.text(`${verse}.`, numbersX, y, 11);
    line.forEach(({ syllable, from, to }, index) => {
      ink.text(syllable.text, (from + to) / 2, y, LYRIC_SIZE);
      const next = line[index + 1]?.from ?? Math.min(right, to + 12);
      if (syllable.hyphen && !ENDS_SQUARE.test(syllable.text))
        ink.box((to + next) / 2 - 2.5, y - 4.6, 5, 1.1);
    });
  }
}
