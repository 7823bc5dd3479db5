/** Between what is played and where it is written. */

import { noteId, type Sheet } from "../notation/sheet";
import type { Timeline } from "./timeline";

export function writtenBeats(sheet: Sheet, timeline: Timeline, beats: number): number | undefined {
  const played = timeline.barAt(beats);
  const written = sheet.bars[played.position - 1];
  return written && written.onset_beats + Math.max(0, beats - played.onset_beats);
}

/** Rests and tied notes are found too, though they are never played. */
export function placeOfNote(sheet: Sheet, id: string) {
  const row = sheet.rows.findIndex((each) => id.startsWith(`${each.id}.`));
  for (const [index, bar] of sheet.bars.entries()) {
    const note = bar.rows[row]?.find((each) => noteId(sheet, bar, row, each.index) === id);
    if (note) return { position: index + 1, atBeats: note.at };
  }
}
