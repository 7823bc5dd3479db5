import type { Melody, Schemas } from "../api/types";

/** Onsets are rounded on their way here, so one that is this near a bar line is on it. */
const ROUNDING_S = 0.01;

/** The whole bars that hold a stretch of a melody, or just the stretch where it has no bars. */
export function barsAround({ notes, bars }: Melody, startS: number, endS: number): Melody {
  const fromS =
    (bars.findLast((bar) => bar.onset_s <= startS + ROUNDING_S)?.onset_s ?? startS) - ROUNDING_S;
  const toS =
    (bars.find((bar) => bar.onset_s >= endS - ROUNDING_S)?.onset_s ??
      (bars.length ? Infinity : endS)) - ROUNDING_S;
  return {
    notes: notes.filter((note) => note.onset_s + note.duration_s / 2 > fromS && note.onset_s < toS),
    bars: bars.filter((bar) => bar.onset_s >= fromS && bar.onset_s < toS),
  };
}

/** The time in the melody of a beat in its score, or null outside the matched notes. */
export function secondsAt(notes: Schemas["LocatedNote"][], beats: number): number | null {
  const next = notes.findIndex((note) => note.beats > beats);
  const [from, to] = [notes[next - 1], notes[next]];
  if (!from || !to) return null;
  return from.time_s + ((to.time_s - from.time_s) * (beats - from.beats)) / (to.beats - from.beats);
}
