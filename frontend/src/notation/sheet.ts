/** The server's account of what to draw. A field that holds its default is absent. */

import type { Schemas } from "../api/types";

export type Sheet = Schemas["Sheet"];
export type SheetBar = Schemas["SheetBar"];
export type SheetRow = Schemas["SheetRow"];
export type SheetNote = Schemas["SheetNote"];
export type SheetTone = Schemas["SheetTone"];
export type SheetTempo = Schemas["SheetTempo"];
export type Mark = Schemas["Mark"];

/** Bars by their position from 1, both ends included. */
export interface BarRange {
  first: number;
  last: number;
}

/** The key, metre and tempo that hold where an excerpt begins. */
export interface Opening {
  key?: string | null;
  metre?: SheetBar["metre"];
  tempo?: SheetTempo;
}

export interface Excerpt {
  /** Indexes into the sheet's rows. */
  rows: number[];
  firstBar: number;
  /** The first has given up its key, metre and tempo to `opening`. */
  bars: SheetBar[];
  opening: Opening;
}

/** "part.line.note", for the note of a bar and row that has this `index`. */
export function noteId(sheet: Sheet, bar: SheetBar, row: number, index: number): string {
  return `${sheet.rows[row]?.id}.${(bar.first_notes[row] ?? 0) + index}`;
}

export function excerptOf(sheet: Sheet, range?: BarRange, parts?: readonly number[]): Excerpt {
  const rows = sheet.rows.flatMap(({ part }, row) => (!parts || parts.includes(part) ? [row] : []));
  const firstBar = Math.max(1, range?.first ?? 1);
  const [first, ...others] = sheet.bars.slice(firstBar - 1, range?.last);
  if (!first) return { rows, firstBar, bars: [], opening: {} };

  const soFar = sheet.bars.slice(0, firstBar);
  const tempos = soFar.flatMap((bar) => bar.tempos?.filter(({ at }) => bar !== first || !at) ?? []);
  const opening = {
    key: soFar.findLast((bar) => bar.key)?.key,
    metre: soFar.findLast((bar) => bar.metre)?.metre,
    tempo: tempos.at(-1),
  };
  const plain = { ...first, key: null, metre: null, tempos: first.tempos?.filter(({ at }) => at) };
  return { rows, firstBar, bars: [plain, ...others], opening };
}
