/** Between the three measures of a place in a piece: written bars, beats as played, and seconds at its own tempo. */

import type { Schemas } from "../api/types";

export type Playback = Schemas["Playback"];
export type PlayedBar = Schemas["PlaybackBar"];
export type PlayedNote = Schemas["PlaybackNote"];
export type Instrument = Schemas["PlaybackPart"]["instrument"];

/** Quarter notes from the start of the piece as played. */
export interface Span {
  startBeats: number;
  endBeats: number;
}

/** Times are sums of fractions, so two that are this close are the same. */
export const ROUNDING = 1e-5;

/** How many of the items, which are in order of `key`, come at or before `value`. */
export function countUpTo<Item>(items: Item[], value: number, key: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle] as Item) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The item in force at `value`: the last to have begun, or else the first. */
function inForce<Item>(items: Item[], value: number, key: (item: Item) => number): Item {
  return items[Math.max(0, countUpTo(items, value + ROUNDING, key) - 1)] as Item;
}

export class Timeline {
  readonly endBeats: number;
  private readonly tempos: { beats: number; timeS: number; bpm: number }[] = [];

  constructor(readonly playback: Playback) {
    const last = playback.bars.at(-1);
    this.endBeats = last ? last.onset_beats + last.beats : 0;
    for (const { onset_beats: beats, bpm } of playback.tempos) {
      this.tempos.push({ beats, bpm, timeS: this.tempos.length ? this.secondsAt(beats) : 0 });
    }
  }

  secondsAt(beats: number): number {
    const tempo = inForce(this.tempos, beats, (each) => each.beats);
    return tempo.timeS + ((beats - tempo.beats) * 60) / tempo.bpm;
  }

  beatsAt(timeS: number): number {
    const tempo = inForce(this.tempos, timeS, (each) => each.timeS);
    return tempo.beats + ((timeS - tempo.timeS) * tempo.bpm) / 60;
  }

  /** The tempo that the score states, in quarter notes a minute. A fermata does not change it. */
  bpmAt(beats: number): number {
    const { tempos } = this.playback;
    const begun = Math.max(
      1,
      countUpTo(tempos, beats + ROUNDING, (each) => each.onset_beats),
    );
    const stated = tempos.findLast((tempo, index) => index < begun && !tempo.fermata);
    return (stated ?? tempos.find((tempo) => !tempo.fermata))?.bpm ?? 0;
  }

  barAt(beats: number): PlayedBar {
    return inForce(this.playback.bars, beats, (bar) => bar.onset_beats);
  }

  /** When a written place is played. Of several passes, the one nearest to `nearBeats`. */
  beatsOf(position: number, atBeats = 0, nearBeats = 0): number | undefined {
    const distance = (bar: PlayedBar) => Math.abs(bar.onset_beats + atBeats - nearBeats);
    const passes = this.playback.bars.filter((bar) => bar.position === position);
    const [nearest] = passes.sort((one, other) => distance(one) - distance(other));
    return nearest && nearest.onset_beats + atBeats;
  }

  /** The fullest stretch that stays within these written bars, with any repeat inside them: what the server assesses. */
  spanOf(first: number, last: number): Span | undefined {
    const stretches: PlayedBar[][] = [[]];
    for (const bar of this.playback.bars) {
      if (first <= bar.position && bar.position <= last) stretches.at(-1)?.push(bar);
      else stretches.push([]);
    }
    const breadth = (bars: PlayedBar[]) => new Set(bars.map((bar) => bar.position)).size;
    const fullest = stretches.reduce((best, each) => (breadth(each) > breadth(best) ? each : best));
    const positions = fullest.map((bar) => bar.position);
    const trimmed = fullest.slice(
      positions.indexOf(Math.min(...positions)),
      positions.lastIndexOf(Math.max(...positions)) + 1,
    );
    const bars = trimmed.length ? trimmed : fullest;
    const [start, end] = [bars[0], bars.at(-1)];
    return start && end && { startBeats: start.onset_beats, endBeats: end.onset_beats + end.beats };
  }
}
