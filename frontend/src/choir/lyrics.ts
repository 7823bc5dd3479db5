import type { Schemas } from "../api/types";

export interface Syllable {
  /** With the space after it, if a word of an alphabet ends here. */
  text: string;
  onsetBeats: number;
}

/** In letters, of which a Chinese character is two: what a phone holds at a size to sing from. */
const LINE_WIDTH = 22;
const IDEOGRAPH = /[\p{Script=Han}\u3000-\u30ff\uff00-\uffef]/u;
const PAUSE = /[,.;:!?，。；：！？、]["'”’]?$/;

const widthOf = (text: string) =>
  [...text].reduce((width, sign) => width + (IDEOGRAPH.test(sign) ? 2 : 1), 0);

/** A line ends at punctuation or, when it is full, with a word. `firstBeats` is where the first note is played. */
export function linesOf(syllables: Schemas["SungSyllable"][], firstBeats: number): Syllable[][] {
  const lines: Syllable[][] = [[]];
  let width = 0;
  for (const { text, hyphen, onset_beats: onsetBeats } of syllables) {
    const spaced = hyphen || IDEOGRAPH.test(text) ? text : `${text} `;
    lines.at(-1)?.push({ text: spaced, onsetBeats: firstBeats + onsetBeats });
    width += widthOf(spaced);
    if (!hyphen && (PAUSE.test(text) || width >= LINE_WIDTH)) {
      lines.push([]);
      width = 0;
    }
  }
  return lines.filter((line) => line.length);
}
