/** The notes that can be fingered: where they are, how each stands, and the ways between them. */

import type { Schemas } from "../api/types";
import { noteId, type Sheet } from "../notation/sheet";
import type { NoteStyle } from "../notation/view";

export type Fingered = Schemas["FingeredNote"];
export type Lock = Schemas["NoteLockRequest"];
export type Locks = Readonly<Record<string, Schemas["Lock"]>>;

export interface Stop extends Fingered {
  bar: number;
  row: number;
  beats: number;
  /** The jianpu digit of each tone. */
  degrees: number[];
}

export interface Selected {
  id: string;
  tone: number;
}

/** In the order in which they are played, and from the top row down. A note that is only held on is left out. */
export function stopsOf(sheet: Sheet, notes: readonly Fingered[]): Stop[] {
  const struck = new Map(
    notes.filter(({ tones }) => tones.some(({ held }) => !held)).map((note) => [note.id, note]),
  );
  const stops: Stop[] = [];
  for (const [index, bar] of sheet.bars.entries())
    for (const [row, written] of bar.rows.entries())
      for (const { index: at, at: offset, tones = [] } of written) {
        const note = struck.get(noteId(sheet, bar, row, at));
        if (!note) continue;
        struck.delete(note.id);
        const degrees = tones.map(({ degree }) => degree);
        stops.push({ ...note, bar: index + 1, row, beats: bar.onset_beats + offset, degrees });
      }
  return stops.sort((one, other) => one.beats - other.beats);
}

export const STYLES = {
  locked: { label: "✎", colour: "light-dark(#7b3fa8, #d3b0f0)" },
  doubtful: { label: "?", colour: "light-dark(#8a5a00, #f0c674)" },
  unplayable: { label: "✕", colour: "var(--voice)" },
} satisfies Record<string, NoteStyle>;

export type Standing = keyof typeof STYLES | "written" | "proposed";

export function standingOf(note: Fingered, locks: Locks): Standing {
  const lock = locks[note.id];
  if (note.tones.some(({ finger }) => !finger)) return "unplayable";
  if (lock?.stroke || lock?.fingers?.some(Boolean)) return "locked";
  if (note.given && !lock) return "written";
  return note.doubtful ? "doubtful" : "proposed";
}

export function stylesOf(stops: Stop[], locks: Locks): Record<string, NoteStyle> {
  const styles: Partial<Record<Standing, NoteStyle>> = STYLES;
  return Object.fromEntries(
    stops.flatMap((stop) => {
      const style = styles[standingOf(stop, locks)];
      return style ? [[stop.id, style]] : [];
    }),
  );
}

/** The next note that wants a look, going round from the end to the start. */
export function nextDoubt(stops: Stop[], locks: Locks, from?: Stop): Stop | undefined {
  const start = from ? stops.indexOf(from) + 1 : 0;
  return [...stops.slice(start), ...stops.slice(0, start)].find((stop) =>
    ["doubtful", "unplayable"].includes(standingOf(stop, locks)),
  );
}

export function along(stops: Stop[], from: Stop, step: 1 | -1): Stop | undefined {
  const row = stops.filter((stop) => stop.row === from.row);
  return row[row.indexOf(from) + step];
}

/** The next tone up (1) or down (-1): in the chord, or else in the nearest note of the neighbouring row. */
export function across(stops: Stop[], from: Stop, tone: number, step: 1 | -1): Selected {
  if (from.tones[tone + step]) return { id: from.id, tone: tone + step };
  const rowsAway = (stop: Stop) => step * (from.row - stop.row);
  const beatsAway = (stop: Stop) => Math.abs(stop.beats - from.beats);
  const [nearest] = stops
    .filter((stop) => rowsAway(stop) > 0)
    .sort((a, b) => beatsAway(a) - beatsAway(b) || rowsAway(a) - rowsAway(b));
  if (!nearest) return { id: from.id, tone };
  return { id: nearest.id, tone: step > 0 ? 0 : nearest.tones.length - 1 };
}
