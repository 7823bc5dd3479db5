/** A bar as columns: what every row shows at each written time. */

import type { SheetBar, SheetNote } from "../sheet";
import { extentOf, GRACE_SCALE, HALF_DIGIT, type Extent } from "./digits";

export interface Sized {
  note: SheetNote;
  extent: Extent;
}

/** A note's digits, or one of its dashes, with the grace notes on either side. */
export interface Item extends Sized {
  row: number;
  kind: "digits" | "dash" | "nothing";
  before: Sized[];
  after: Sized[];
}

export interface Column {
  at: number;
  items: Item[];
}

const DASH: Extent = { left: HALF_DIGIT, right: HALF_DIGIT, top: -9, bottom: 0, baselines: [] };
/** Times arrive rounded, and those of dashes are worked out from them. */
const TIME_STEPS = 500;

export function columnsOf(bar: SheetBar, rows: number[]): Column[] {
  const columns = new Map<number, Column>();
  for (const row of rows) {
    let last: Item | undefined;
    let waiting: Sized[] = [];
    const add = (at: number, kind: Item["kind"], note: SheetNote, extent: Extent) => {
      const time = Math.round(at * TIME_STEPS);
      const column = columns.get(time) ?? { at, items: [] };
      const item = { row, kind, note, extent, before: waiting, after: [] };
      column.items.push(item);
      columns.set(time, column);
      waiting = [];
      return item;
    };
    for (const note of bar.rows[row] ?? []) {
      const { at, beats, dashes = 0, grace } = note;
      const extent = extentOf(note);
      if (grace) {
        (grace === "after" && last ? last.after : waiting).push({ note, extent });
        continue;
      }
      last = add(at, "digits", note, extent);
      for (let dash = 1; dash <= dashes; dash++)
        last = add(at + (beats * dash) / (dashes + 1), "dash", note, DASH);
    }
    // Grace notes with no main note after them in the bar.
    if (last) last.after.push(...waiting);
    else if (waiting[0]) add(waiting[0].note.at, "nothing", waiting[0].note, DASH);
  }
  return columns.size ? [...columns.values()].sort((a, b) => a.at - b.at) : [{ at: 0, items: [] }];
}

export function gracesWidth(graces: Sized[]): number {
  let width = 0;
  for (const { extent } of graces) width += (extent.left + extent.right + 1) * GRACE_SCALE;
  return width && width + 2;
}
