/** Ties, tuplets and slurs. One that runs past the system's edge is drawn to the edge. */

import type { SheetTone } from "../sheet";
import { DIGIT_HEIGHT, HALF_DIGIT } from "./digits";
import type { Drawn, Row } from "./row";

const CLEARANCE = 2.5;
const HIGHEST_RISE = 20;
const TUPLET_SIZE = 11;

export function drawTies(row: Row) {
  const main = row.notes.filter(({ note }) => !note.grace);
  for (let index = 0; index <= main.length; index++) {
    const [from, to] = [main[index - 1], main[index]];
    const [leaving, arriving] = [tiedTones(from, "tie_out"), tiedTones(to, "tie_in")];
    (from ? leaving : arriving).forEach((tone, nth) => {
      const own = from ?? to;
      if (!own) return;
      const nextTone = from && arriving[nth];
      // A tie with nothing to arrive at, as into a second ending, is left hanging.
      const x0 = from ? from.x : Math.min(row.left, own.x - 14);
      const x1 = !to ? row.right : from && nextTone === undefined ? own.lastX + 16 : to.x;
      if (tone === own.extent.baselines.length - 1) return drawArc(row, x0 + 1, x1 - 1);
      const y0 = (own.extent.baselines[tone] ?? 0) - DIGIT_HEIGHT + 4;
      const y1 =
        nextTone === undefined ? y0 : (to?.extent.baselines[nextTone] ?? 0) - DIGIT_HEIGHT + 4;
      const [left, right] = [x0 + (from ? HALF_DIGIT : 0), x1 - HALF_DIGIT];
      if (right > left) row.ink.bow(left, y0, right, y1, Math.min(10, (right - left) / 4), 4);
    });
  }
}

function tiedTones(drawn: Drawn | undefined, end: keyof SheetTone): number[] {
  const tied: number[] = [];
  drawn?.note.tones?.forEach((tone, index) => tone[end] && tied.push(index));
  return tied;
}

export function drawTuplets({ ink, above, notes }: Row) {
  const groups: Drawn[][] = [];
  let before: Drawn | undefined;
  for (const drawn of notes) {
    const { tuplet, tuplet_first, grace } = drawn.note;
    if (grace) continue;
    if (tuplet && (tuplet_first || tuplet !== before?.note.tuplet)) groups.push([]);
    if (tuplet) groups.at(-1)?.push(drawn);
    before = drawn;
  }
  for (const group of groups) {
    const [first, last] = [group[0], group.at(-1)];
    if (!first || !last) continue;
    const label = String(first.note.tuplet);
    const middle = (first.x + last.lastX) / 2;
    const [inner, outer] = [2 + 3 * label.length, (last.lastX - first.x) / 2 + 1];
    const y = -above.stack(middle - Math.max(inner, outer), middle + Math.max(inner, outer), 10, 2);
    ink.text(label, middle, y - 1.5, TUPLET_SIZE, "italic");
    if (outer <= inner + 2) continue;
    const half = { width: 0, height: 0, line: `M${outer} 0Q${outer - 1} -5.5 ${inner} -5.5` };
    for (const side of [-1, 1]) ink.shape(half, middle, y, side, 1);
  }
}

export function drawSlurs(row: Row) {
  const open = new Array<number>(row.notes[0]?.note.slurs_in ?? 0).fill(row.left - 4);
  for (const { note, x } of row.notes) {
    for (let count = note.slurs_closed ?? 0; count > 0; count--)
      drawArc(row, open.pop() ?? row.left, x - 1);
    for (let count = note.slurs_opened ?? 0; count > 0; count--) open.push(x + 1);
  }
  for (const x of open.reverse()) drawArc(row, x, row.right);
}

/** Rises to clear what lies under it, and lifts its ends where rising is not enough. */
function drawArc({ ink, above }: Row, from: number, to: number) {
  const length = to - from;
  if (length < 4) return;
  // Looking just inside each end lets two arcs meet on one note at the same height.
  let [start, end] = [above.over(from + 2, from + 3), above.over(to - 3, to - 2)];
  const mostTilt = length / 5;
  [start, end] = [Math.max(start, end - mostTilt), Math.max(end, start - mostTilt)];
  const inset = Math.min(length / 4, 26);
  const count = Math.ceil(length / 3);
  const points = Array.from({ length: count + 1 }, (_, step) => {
    const t = step / count;
    const bulge = 3 * t * (1 - t);
    const along = bulge * ((1 - t) * inset + t * (length - inset)) + t ** 3 * length;
    const base = start + ((end - start) * along) / length;
    const isInside = along > HALF_DIGIT && along < length - HALF_DIGIT;
    const lack = isInside ? above.over(from + along - 1, from + along + 1) - base : 0;
    return { x: from + along, base, bulge, lack };
  });
  let rise = Math.min(4 + length / 12, 11);
  for (const { bulge, lack } of points)
    if (lack > 0) rise = Math.max(rise, Math.min(lack / bulge, HIGHEST_RISE, length / 3));
  let lift = CLEARANCE;
  for (const { bulge, lack } of points) lift = Math.max(lift, CLEARANCE + lack - rise * bulge);
  ink.bow(from, -start - lift, to, -end - lift, inset, rise);
  for (const { x, base, bulge } of points.slice(1, -1))
    above.raise(
      Math.max(from + 1, x - 2),
      Math.min(to - 1, x + 2),
      base + lift + (rise + 1.5) * bulge,
    );
}
