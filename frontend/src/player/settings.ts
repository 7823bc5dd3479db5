import type { Instrument } from "./timeline";

export interface PartSettings {
  muted?: boolean;
  solo?: boolean;
  /** From 0 to 1, which is the default. */
  level?: number;
  /** In place of the score's own. */
  instrument?: Instrument;
}

export interface Settings {
  /** A share of the written tempo. */
  speed: number;
  /** In semitones. */
  transposition: number;
  /** The written bars to play, from 1 and with both ends, or null for all. */
  bars: { first: number; last: number } | null;
  loop: boolean;
  countIn: boolean;
  metronome: boolean;
  /** By the part's index in the score. */
  parts: Record<number, PartSettings>;
}

export const DEFAULT_SETTINGS: Settings = {
  speed: 1,
  transposition: 0,
  bars: null,
  loop: false,
  countIn: false,
  metronome: false,
  parts: {},
};

/** Squared, so that equal steps of a slider sound about equal. */
export function gainOf(parts: Settings["parts"], index: number): number {
  const { muted, solo, level = 1 } = parts[index] ?? {};
  const heard = Object.values(parts).some((part) => part.solo) ? solo : !muted;
  return heard ? level ** 2 : 0;
}
