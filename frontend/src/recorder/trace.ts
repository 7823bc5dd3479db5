import type { Note } from "../api/types";
import type { Reading } from "./microphone";

export interface TimedReading extends Reading {
  timeS: number;
}

export type Level = "quiet" | "good" | "loud";

/** How much of the past the live pitch line shows. */
export const TRACE_S = 6;
/** The level is judged over this long, so that a breath does not change the verdict. */
const LEVEL_WINDOW_S = 1.5;
/** Peaks under this are about those of a quiet room. */
const QUIET_DB = -42;
/** Peaks over this are clipping. */
const LOUD_DB = -0.3;
const METER_FLOOR_DB = -60;
/** Middle C, until a voice has been heard. */
const RESTING_PITCH = 60;
/** The share of its distance from the voice that the view moves at each reading: a glide, not a jump. */
const FOLLOW_RATE = 0.06;

export interface Trace {
  readings: TimedReading[];
  /** The pitch in the middle of the view, or null until a voice has been heard. */
  centre: number | null;
}

export const EMPTY_TRACE: Trace = { readings: [], centre: null };

export function extend(trace: Trace, reading: TimedReading): Trace {
  const readings = [
    ...trace.readings.filter(({ timeS }) => timeS > reading.timeS - TRACE_S),
    reading,
  ];
  const pitches = readings.flatMap(({ pitch }) => pitch ?? []).sort((a, b) => a - b);
  const median = pitches[pitches.length >> 1];
  if (median === undefined) return { readings, centre: trace.centre };
  const centre = trace.centre ?? median;
  return { readings, centre: centre + FOLLOW_RATE * (median - centre) };
}

export function centreOf(trace: Trace): number {
  return trace.centre ?? RESTING_PITCH;
}

/** The readings in the octave of the written notes, since a tune may be sung in any. All move alike, so a leap shows. */
export function inOctaveOf(written: Note[], readings: TimedReading[]): TimedReading[] {
  const gaps = readings
    .flatMap(({ timeS, pitch }) => {
      const note = written.findLast(({ onset_s }) => onset_s <= timeS) ?? written[0];
      return note && pitch !== null ? note.pitch - pitch : [];
    })
    .sort((a, b) => a - b);
  const shift = 12 * Math.round((gaps[gaps.length >> 1] ?? 0) / 12);
  return readings.map((reading) => ({ ...reading, pitch: reading.pitch && reading.pitch + shift }));
}

export function levelOf({ readings }: Trace): Level {
  const nowS = readings.at(-1)?.timeS ?? 0;
  const recent = readings.filter(({ timeS }) => timeS > nowS - LEVEL_WINDOW_S);
  const peakDb = Math.max(...recent.map((reading) => reading.peakDb));
  return peakDb < QUIET_DB ? "quiet" : peakDb > LOUD_DB ? "loud" : "good";
}

/** The latest peak as a share of the meter, from 0 to 1. */
export function meterShare({ readings }: Trace): number {
  const peakDb = readings.at(-1)?.peakDb ?? -Infinity;
  return Math.min(1, Math.max(0, 1 - peakDb / METER_FLOOR_DB));
}
