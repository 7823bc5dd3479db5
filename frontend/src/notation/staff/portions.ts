import type { BarRange, Excerpt, Sheet } from "../sheet";
import type { Cursor } from "../view";

/** The page cannot respond while staff notation is being drawn. */
const MOST_NOTES = 1000;

/** A long excerpt as runs of bars that can each be drawn without freezing the page. */
export function portionsOf({ bars, rows, firstBar }: Excerpt): BarRange[] {
  const portions: BarRange[] = [];
  let count = 0;
  bars.forEach((bar, index) => {
    const notes = rows.reduce((sum, row) => sum + (bar.rows[row]?.length || 1), 0);
    const [open, position] = [portions.at(-1), firstBar + index];
    count += notes;
    if (open && count <= MOST_NOTES) open.last = position;
    else {
      portions.push({ first: position, last: position });
      count = notes;
    }
  });
  return portions;
}

/** The position of the bar that a cursor is in, or 0. */
export function cursorBar({ bars, rows }: Sheet, cursor: Cursor | null | undefined): number {
  if (!cursor) return 0;
  if ("beats" in cursor) return 1 + bars.findLastIndex((bar) => bar.onset_beats <= cursor.beats);
  const [part, line, note] = cursor.notes[0]?.split(".") ?? [];
  const row = rows.findIndex(({ id }) => id === `${part}.${line}`);
  return 1 + bars.findLastIndex((bar) => (bar.first_notes[row] ?? Infinity) <= Number(note));
}
