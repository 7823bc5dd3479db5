/** One row of a system: its digits, and the surface that arcs, marks and words are added to. */

import { gracesWidth, type Item, type Sized } from "./columns";
import {
  DIGIT_HEIGHT,
  drawDash,
  drawDigits,
  drawUnderline,
  GRACE_SCALE,
  HALF_DIGIT,
  sideTop,
} from "./digits";
import { Ink, type Measure } from "./ink";
import { Skyline } from "./skyline";

/** A note where it was drawn. */
export interface Drawn extends Sized {
  x: number;
  /** Of its last dash, or its own. */
  lastX: number;
  /** The index in the system of its bar. */
  slice: number;
}

export interface Row {
  ink: Ink;
  above: Skyline;
  below: Skyline;
  /** In order, with grace notes. */
  notes: Drawn[];
  /** Where the music starts and ends. */
  left: number;
  right: number;
  /** Of the tallest chord. */
  height: number;
  measure: Measure;
}

export interface PlacedItem {
  item: Item;
  x: number;
  slice: number;
}

export const GRACE_BASELINE = -17;

export function drawRow(
  items: PlacedItem[],
  { left, right, width }: { left: number; right: number; width: number },
  measure: Measure,
): Row {
  const [above, below] = [new Skyline(width, DIGIT_HEIGHT), new Skyline(width, 2)];
  const row: Row = {
    ink: new Ink(),
    above,
    below,
    notes: [],
    left,
    right,
    height: DIGIT_HEIGHT,
    measure,
  };
  for (const { item, x, slice } of items) {
    const { note, extent, kind, before, after } = item;
    drawGraces(row, before, x - extent.left - gracesWidth(before), slice, 1);
    if (kind === "digits") {
      drawDigits(row.ink, note, extent, x);
      row.notes.push({ note, extent, x, lastX: x, slice });
      const topBaseline = -(extent.baselines.at(-1) ?? 0);
      row.height = Math.max(row.height, topBaseline + DIGIT_HEIGHT);
      above.raise(x - HALF_DIGIT, x + HALF_DIGIT, -extent.top);
      below.raise(x - HALF_DIGIT, x + HALF_DIGIT, extent.bottom);
      const beside = () => Math.max(-sideTop(note), topBaseline + 18);
      if (extent.left > HALF_DIGIT) above.raise(x - extent.left, x - HALF_DIGIT - 2, beside());
      if (note.marks && extent.right > HALF_DIGIT)
        above.raise(x + HALF_DIGIT + 2, x + extent.right, beside());
    } else if (kind === "dash") {
      drawDash(row.ink, x);
      const held = row.notes.at(-1);
      if (held) held.lastX = x;
    }
    drawGraces(row, after, x + extent.right + 2, slice, -1);
  }
  drawBeams(row);
  return row;
}

function drawBeams({ ink, below, notes }: Row) {
  const starts: number[] = [];
  const main = notes.filter(({ note }) => !note.grace);
  main.forEach(({ note: { underlines = 0, beams = 0, dots = 0 }, x }, index) => {
    const joined = index + 1 < main.length ? beams : 0;
    for (let level = 0; level < underlines; level++) {
      const start = (starts[level] ??= x);
      if (level < joined) continue;
      drawUnderline(ink, level, start, x + dots * 6);
      below.raise(start, x, 4 + 3.4 * level);
    }
    starts.length = joined;
  });
}

/** Small digits over shared underlines, with a hook that points `towards` their main note: 1 is right. */
function drawGraces(row: Row, graces: Sized[], from: number, slice: number, towards: 1 | -1) {
  if (!graces.length) return;
  const { ink, above, notes } = row;
  const depth = Math.max(...graces.map(({ extent }) => extent.bottom)) * GRACE_SCALE;
  const y = GRACE_BASELINE + 4 - depth;
  const xs = graces.map(({ note, extent }) => {
    const x = from + extent.left * GRACE_SCALE;
    drawDigits(ink, note, extent, x, y, GRACE_SCALE);
    above.raise(from, x + extent.right * GRACE_SCALE, -y - extent.top * GRACE_SCALE);
    notes.push({ note, extent, x, lastX: x, slice });
    from = x + (extent.right + 1) * GRACE_SCALE;
    return x;
  });
  const [first = 0, last = first] = [xs[0], xs.at(-1)];
  for (let level = 0; level < (graces[0]?.note.underlines ?? 0); level++)
    drawUnderline(ink, level, first, last, y, GRACE_SCALE);
  const hook = { width: 5, height: 5, line: "M0 0Q0 5 4.5 5" };
  ink.shape(hook, (first + last) / 2, y + depth + 1, towards, 1);
}
