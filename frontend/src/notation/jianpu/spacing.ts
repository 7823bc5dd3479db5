/** The room between the columns of a bar, and the cutting of a bar that is too wide for a line. */

import type { SheetBar } from "../sheet";
import { closingWidth, openingWidth } from "./barlines";
import { columnsOf, gracesWidth, type Column } from "./columns";
import type { Measure } from "./ink";
import { syllableExtent } from "./lyrics";

/** As wide as `ideal` times the line's stretch, but never under `least`. */
export interface Gap {
  least: number;
  ideal: number;
}

/** A bar, or as much of it as fits on a line. */
export interface Slice {
  bar: SheetBar;
  columns: Column[];
  opens: boolean;
  closes: boolean;
  endAt: number;
  /** Before each column, and after the last. */
  gaps: Gap[];
  /** With no stretch, and with as much squeeze as still reads well. */
  width: number;
  tightWidth: number;
}

const QUARTER_WIDTH = 36;
/** A note of half the length gets about two thirds of the room. */
const DURATION_POWER = 0.6;
const TIGHTEST = 0.72;
const BEAMED_GAP = 3;
const UNBEAMED_GAP = 8;
const BARLINE_GAP = 7;

export function widthAt(gaps: Gap[], stretch: number): number {
  let width = 0;
  for (const { least, ideal } of gaps) width += Math.max(least, ideal * stretch);
  return width;
}

export function slicesOf(bar: SheetBar, rows: number[], room: number, measure: Measure): Slice[] {
  const cut = (columns: Column[], opens: boolean, next?: Column): Slice[] => {
    const endAt = next?.at ?? bar.beats;
    const edges = [opens ? openingWidth(bar) : 0, next ? 0 : closingWidth(bar)] as const;
    const gaps = gapsOf(columns, bar.rows.length, endAt, edges, measure);
    const [width, tightWidth] = [widthAt(gaps, 1), widthAt(gaps, TIGHTEST)];
    if (tightWidth <= room || columns.length < 2)
      return [{ bar, columns, opens, closes: !next, endAt, gaps, width, tightWidth }];
    const at = bestCut(columns, endAt);
    return [
      ...cut(columns.slice(0, at), opens, columns[at]),
      ...cut(columns.slice(at), false, next),
    ];
  };
  return cut(columnsOf(bar, rows), true);
}

/** Packs the columns as closely as each row's digits and each verse's words allow. */
function gapsOf(
  columns: Column[],
  rowCount: number,
  endAt: number,
  [opening, closing]: readonly [number, number],
  measure: Measure,
): Gap[] {
  const gaps: Gap[] = [];
  const digitsEnd: number[] = [];
  const wordsEnd = new Map<number, number>();
  let [x, end] = [0, 0];
  let at: number | undefined;
  for (const column of columns) {
    const from = x;
    x += at === undefined ? opening + BARLINE_GAP : 3;
    const syllables = [];
    for (const { row, kind, note, extent, before } of column.items) {
      x = Math.max(
        x,
        (digitsEnd[row] ?? opening + BARLINE_GAP) + extent.left + gracesWidth(before),
      );
      for (const syllable of (kind === "digits" && note.lyrics) || []) {
        const lane = (syllable.verse ?? 1) * rowCount + row;
        const { left, right, space } = syllableExtent(syllable, measure);
        x = Math.max(x, (wordsEnd.get(lane) ?? 0) + left);
        syllables.push({ lane, reach: right + space });
      }
    }
    for (const { row, note, extent, after } of column.items) {
      const right = x + extent.right + gracesWidth(after);
      digitsEnd[row] = right + (note.beams ? BEAMED_GAP : UNBEAMED_GAP);
      end = Math.max(end, right + BARLINE_GAP + closing);
    }
    for (const { lane, reach } of syllables) {
      wordsEnd.set(lane, x + reach);
      end = Math.max(end, x + reach);
    }
    const isBeamed =
      gaps.length > 0 && columns[gaps.length - 1]?.items.some(({ note }) => note.beams);
    const ideal = at === undefined ? 16 : idealWidth(column.at - at) + (isBeamed ? -2 : 2);
    gaps.push({ least: x - from, ideal });
    at = column.at;
  }
  const ideal = Math.max(15, 0.66 * idealWidth(endAt - (at ?? 0)));
  return [...gaps, { least: Math.max(end - x, closing), ideal }];
}

function idealWidth(beats: number): number {
  return QUARTER_WIDTH * Math.max(beats, 0.05) ** DURATION_POWER;
}

/** Near the middle, and if possible between beats where no beam, tuplet or held note is cut. */
function bestCut(columns: Column[], endAt: number): number {
  const middle = ((columns[0]?.at ?? 0) + endAt) / 2;
  const costs = columns.slice(1).map(({ at, items }, index) => {
    const cutsBeam = columns[index]?.items.some(({ note }) => note.beams);
    const cutsNote = items.some(
      ({ kind, note }) => kind === "dash" || (note.tuplet && !note.tuplet_first),
    );
    const offCentre = Math.abs(at - middle) / (endAt - middle || 1);
    return offCentre + Number(cutsBeam) + Number(cutsNote) / 2 + (at % 0.5 ? 0.5 : 0);
  });
  return 1 + costs.indexOf(Math.min(...costs));
}
