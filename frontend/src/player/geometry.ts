import type { Note } from "../api/types";

export interface Point {
  timeS: number;
  /** Null in a breath or a rest. */
  pitch: number | null;
}

/** From seconds and MIDI numbers to the units of a drawing. */
export interface Axes {
  x(timeS: number): number;
  y(pitch: number): number;
}

/** No voice glides this far between two frames: it is a leap, or the tracker slipping an octave. */
const MAX_GLIDE_SEMITONES = 7;
/** A tune on three notes should not look as if it leapt. */
const MIN_RANGE_SEMITONES = 10;
/** Room for a voice that overshoots the highest and lowest notes. */
const MARGIN_SEMITONES = 2;

/** An SVG path through the points, with the pen lifted over silences and leaps. */
export function contourPath(points: Point[], { x, y }: Axes): string {
  return points
    .map(({ timeS, pitch }, index) => {
      if (pitch === null) return "";
      const before = points[index - 1]?.pitch ?? null;
      const joined = before !== null && Math.abs(pitch - before) <= MAX_GLIDE_SEMITONES;
      return `${joined ? "L" : "M"}${x(timeS).toFixed(1)} ${y(pitch).toFixed(1)}`;
    })
    .join("");
}

export function pitchRange(notes: Note[]): { low: number; high: number } {
  const low = notes.reduce((least, note) => Math.min(least, note.pitch), Infinity);
  const high = notes.reduce((most, note) => Math.max(most, note.pitch), -Infinity);
  const margin = MARGIN_SEMITONES + Math.max(0, MIN_RANGE_SEMITONES - (high - low)) / 2;
  return { low: low - margin, high: high + margin };
}

export function timeRange(notes: Note[]): { startS: number; endS: number } {
  const last = notes.at(-1);
  return { startS: notes[0]?.onset_s ?? 0, endS: last ? last.onset_s + last.duration_s : 0 };
}
