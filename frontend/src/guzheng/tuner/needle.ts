/** From what the microphone hears to a string and its error. Pitches are MIDI numbers. */

import type { Reading } from "../../recorder/microphone";

export const READING_MS = 40;
/** Long enough to outlast a pluck's sharp start and the beating of the other strings. */
const READINGS_KEPT = 15;
const LEAST_AGREEING = 8;
const AGREEING_SEMITONES = 0.2;
/** A room's hum has a pitch too. */
const QUIETEST_DB = -55;
export const IN_TUNE_CENTS = 5;
/** A string that is done stays so within this, since its pitch wanders as it dies away. */
const DRIFT_CENTS = 12;
/** Further than any change of key: it is surely another string, and turning the pin could snap this one. */
const OTHER_STRING_CENTS = 170;

export type Recent = readonly (number | null)[];
export type Advice = "inTune" | "tighten" | "loosen" | "otherString";

export function withReading(recent: Recent, { pitch, peakDb }: Reading): Recent {
  return [...recent, peakDb > QUIETEST_DB ? pitch : null].slice(-READINGS_KEPT);
}

/** The pitch on which most recent readings agree, if there is one. */
export function steadyPitch(recent: Recent): number | null {
  const heard = recent.filter((pitch) => pitch !== null).toSorted((a, b) => a - b);
  const median = heard[heard.length >> 1] ?? NaN;
  const agreeing = heard.filter((pitch) => Math.abs(pitch - median) <= AGREEING_SEMITONES);
  if (agreeing.length < LEAST_AGREEING) return null;
  return agreeing.reduce((sum, pitch) => sum + pitch) / agreeing.length;
}

/** Strings are numbered from 1, the highest. */
export function nearestString(open: readonly number[], pitch: number): number {
  const distances = open.map((each) => Math.abs(each - pitch));
  return distances.indexOf(Math.min(...distances)) + 1;
}

export function centsOff(open: readonly number[], string: number, pitch: number): number {
  return Math.round(100 * (pitch - Number(open[string - 1])));
}

export function adviceFor(cents: number): Advice {
  if (Math.abs(cents) > OTHER_STRING_CENTS) return "otherString";
  if (Math.abs(cents) <= IN_TUNE_CENTS) return "inTune";
  return cents < 0 ? "tighten" : "loosen";
}

export function isDone(wasDone: boolean, cents: number): boolean {
  if (adviceFor(cents) === "otherString") return wasDone;
  return Math.abs(cents) <= (wasDone ? DRIFT_CENTS : IN_TUNE_CENTS);
}

/** The strings whose bridges move between two tunings. */
export function bridgeMoves(from: readonly number[], to: readonly number[]) {
  const moved = (way: number) =>
    to.flatMap((pitch, index) => (Math.sign(pitch - Number(from[index])) === way ? index + 1 : []));
  return { up: moved(1), down: moved(-1) };
}
