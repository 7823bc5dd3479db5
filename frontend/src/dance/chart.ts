/** Finding one's place in a track. Times are seconds in the recording. */

import type { Schemas } from "../api/types";

export type Chart = Schemas["Chart"];
export type Eight = Schemas["Eight"];

export interface Stretch {
  start_s: number;
  end_s: number;
}

/** A player that is sent to a beat may report a time just short of it. */
export const SLACK_S = 0.02;

export function placeAt(stretches: Stretch[], timeS: number): number {
  const place = stretches.findLastIndex(({ start_s }) => start_s <= timeS + SLACK_S);
  return Math.max(place, 0);
}

export const eightAt = (chart: Chart, timeS: number) =>
  chart.eights[placeAt(chart.eights, timeS)] as Eight;

/** Null where nothing is counted. */
export function countAt(chart: Chart, timeS: number): number | null {
  const { beats_s, first_count } = eightAt(chart, timeS);
  const beat = beats_s.findLastIndex((beatS) => beatS <= timeS + SLACK_S);
  return beat < 0 ? null : first_count + beat;
}

/** From the line at this time through `length` lines, or as many as are left. */
export function eightsFrom(chart: Chart, timeS: number, length: number): Stretch {
  const first = placeAt(chart.eights, timeS);
  return spanning(chart.eights.slice(first, first + length));
}

/** A section's whole eights, so that a loop of it keeps time wherever its boundaries were put. */
export function sectionStretch(chart: Chart, section: number): Stretch {
  const eights = chart.eights.filter((eight) => eight.section === section);
  return spanning(eights.length ? eights : chart.sections.slice(section, section + 1));
}

function spanning(stretches: Stretch[]): Stretch {
  return { start_s: stretches[0]?.start_s ?? 0, end_s: stretches.at(-1)?.end_s ?? 0 };
}

/** The numbers of the eights that lie in a stretch. */
export function numbersIn(chart: Chart, { start_s, end_s }: Stretch): number[] {
  return chart.eights.flatMap(({ number, ...eight }) => {
    const middleS = (eight.start_s + eight.end_s) / 2;
    return number !== null && middleS > start_s && middleS < end_s ? [number] : [];
  });
}

/** "5, 6, 7, 8": half an eight at the tempo of the one that it leads to. Times are before that one's start. */
export function countInTo(chart: Chart, eight: Eight): { count: number; beforeS: number }[] {
  const { beats_s, first_count } = eight;
  const [size, length] = [chart.counts_per_eight, chart.counts_per_eight / 2];
  if (beats_s.length === 0 || !chart.tempo_bpm) return [];
  const spanS = (beats_s.at(-1) as number) - eight.start_s;
  const beatS = beats_s.length > 1 ? spanS / (beats_s.length - 1) : 60 / chart.tempo_bpm;
  return Array.from({ length }, (_, index) => ({
    count: ((first_count - 1 - length + index + size) % size) + 1,
    beforeS: (length - index) * beatS,
  }));
}

const HUES = ["jade", "yellow", "indigo", "red", "cyan", "grape", "lime", "orange"];

/** Sections with one name have one colour. */
export function sectionTint({ sections }: Chart, section: number): string {
  const names = [...new Set(sections.map(({ label }) => label))];
  const hue = HUES[names.indexOf(sections[section]?.label ?? "") % HUES.length];
  return `color-mix(in srgb, var(--mantine-color-${hue}-5) 28%, var(--mantine-color-body))`;
}
