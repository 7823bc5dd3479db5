/** What stands over the top row and holds for all: keys, tempos, endings and the road map. */

import type { Opening, SheetTempo } from "../sheet";
import { drawMetre } from "./barlines";
import { Ink, type Measure } from "./ink";
import { stackShape, stackWords } from "./marks";
import type { Row } from "./row";
import { ACCIDENTALS, CODA, QUARTER_NOTE, SEGNO } from "./signs";
import type { Slice } from "./spacing";

export interface PlacedSlice {
  slice: Slice;
  left: number;
  right: number;
  /** Of each column. */
  xs: number[];
}

const KEY_SIZE = 15;
const TEMPO_SIZE = 13;
const ENDING_HEIGHT = 12;
const JUMPS = { fine: "Fine", da_capo: "D.C.", dal_segno: "D.S." };

/** Something drawn rightwards from a point on its baseline. */
interface Label {
  width: number;
  draw: (ink: Ink, x: number, y: number) => void;
}

/** Jianpu puts the sharp or flat before the letter. */
function keyLabel(key: string, size: number): Label {
  const sign = key.endsWith("#")
    ? ACCIDENTALS.sharp
    : key.endsWith("b")
      ? ACCIDENTALS.flat
      : undefined;
  const letter = 1.2 * size + (sign ? sign.width + 2 : 0);
  return {
    width: letter + 0.8 * size,
    draw(ink, x, y) {
      ink.text("1=", x + 0.6 * size, y, size, "bold");
      if (sign) ink.shape(sign, x + letter - sign.width / 2 - 0.5, y - 0.3 * size);
      ink.text(key.charAt(0), x + letter + 0.38 * size, y, size, "bold");
    },
  };
}

function wordsLabel(text: string, measure: Measure, size = TEMPO_SIZE): Label {
  const width = measure(text) * size;
  return { width, draw: (ink, x, y) => ink.text(text, x + width / 2, y, size) };
}

function tempoLabel({ per_minute, dotted }: SheetTempo, measure: Measure): Label {
  const count = wordsLabel(`= ${per_minute}`, measure);
  const noteWidth = dotted ? 15 : 11;
  return {
    width: noteWidth + count.width,
    draw(ink, x, y) {
      ink.shape(QUARTER_NOTE, x + 4, y);
      if (dotted) ink.dot(x + 11, y - 2.5, 1.3);
      count.draw(ink, x + noteWidth, y);
    },
  };
}

/** The line under the title, as in "1=D 2/4 ♩=72". */
export function drawOpeningLine({ key, metre, tempo }: Opening, measure: Measure) {
  const labels: Label[] = [];
  if (key) labels.push(keyLabel(key, 17));
  if (metre) labels.push({ width: 16, draw: (ink, x, y) => drawMetre(ink, metre, x + 8, y + 1) });
  if (tempo) labels.push(tempoLabel(tempo, measure));
  const ink = new Ink();
  let width = 0;
  for (const label of labels) {
    label.draw(ink, width, 21);
    width += label.width + 12;
  }
  return { ink, width, height: 30 };
}

export function drawDirections(row: Row, slices: PlacedSlice[]) {
  const stackLabels = (labels: Label[], from: number) => {
    const width = labels.reduce((sum, label) => sum + label.width + 8, -8);
    let x = row.above.within(from + width / 2, width) - width / 2;
    const y = -row.above.stack(x - 2, x + width + 2, 15, 7);
    for (const label of labels) {
      label.draw(row.ink, x, y);
      x += label.width + 8;
    }
  };
  drawEndings(row, slices);
  for (const { slice, left, right, xs } of slices) {
    const { bar, columns, opens, closes, endAt } = slice;
    for (const sign of bar.signs ?? []) {
      if (sign === "segno" || sign === "coda") {
        if (opens)
          stackShape(row, sign === "segno" ? SEGNO : CODA, row.above.within(left, CODA.width), 5);
      } else if (closes && sign === "to_coda")
        stackShape(row, CODA, row.above.within(right, CODA.width));
      else if (closes && sign !== "to_coda") stackWords(row, JUMPS[sign], right - 28, "bold");
    }
    if (closes && bar.repeat_times) stackWords(row, `×${bar.repeat_times}`, right - 16, "bold");

    const opening = opens && bar.key ? [keyLabel(bar.key, KEY_SIZE)] : [];
    const later =
      bar.tempos?.filter(({ at }) => at < endAt && (opens || at >= (columns[0]?.at ?? 0))) ?? [];
    for (const tempo of later) {
      const x = xs[columns.findLastIndex(({ at }) => at <= tempo.at)] ?? left;
      if (tempo.at) stackLabels([tempoLabel(tempo, row.measure)], x - 6);
      else opening.push(tempoLabel(tempo, row.measure));
    }
    if (opening.length) stackLabels(opening, left + 4);
  }
}

/** All the brackets of a system are level. */
function drawEndings({ ink, above, measure }: Row, slices: PlacedSlice[]) {
  const under = slices.filter(({ slice }) => slice.bar.ending);
  const foot = Math.max(18, ...under.map(({ left, right }) => above.over(left, right))) + 4;
  const top = foot + ENDING_HEIGHT;
  for (const { slice, left, right } of under) {
    const label = slice.opens && slice.bar.ending?.label;
    const isClosed = slice.closes && slice.bar.ending?.closed;
    const [from, to] = [label ? left + 2 : left, isClosed ? right - 2 : right];
    ink.line(from, label ? -foot : -top, from, -top, to, -top, to, isClosed ? -foot : -top);
    if (label) ink.text(label, from + 4 + measure(label) * 5.5, -foot - 1, 11, "bold");
    above.raise(left, right, top);
  }
}
