/** Corrections as the teacher's gestures make them. */

import { placeAt, type Chart } from "../chart";
import type { Analysis, Corrections } from "../tracks";

export type Edit = (analysis: Analysis) => Corrections;

export const [SLOWEST_BPM, FASTEST_BPM] = [20, 400];
/** A second try at "the bar starts here" comes within this time of the first, and replaces it. */
const SECOND_TRY_S = 15;
/** Further than this from any bar line, a boundary is in free time and goes where it is put. */
const SNAP_S = 3;
const SHORTEST_SECTION_S = 0.5;

/** The straight line through the taps, which one late tap hardly moves. */
export function fitTaps(tapsS: number[]): { tempoBpm: number; beatAtS: number } {
  const middle = (tapsS.length - 1) / 2;
  const sum = (term: (tapS: number, offset: number) => number) =>
    tapsS.reduce((total, tapS, index) => total + term(tapS, index - middle), 0);
  const beatS = sum((tapS, offset) => tapS * offset) / sum((_, offset) => offset ** 2);
  const beatAtS = sum((tapS) => tapS) / tapsS.length + (middle % 1) * beatS;
  return { tempoBpm: Math.round(600 / beatS) / 10, beatAtS };
}

export function markBar(timeS: number): Edit {
  return ({ corrections: { bars_s = [], ones_s = [] } }) => {
    const far = (markS: number) => Math.abs(markS - timeS) > SECOND_TRY_S;
    return { bars_s: [...bars_s.filter(far), timeS], ones_s: ones_s.filter(far) };
  };
}

/** Two ones may be half an eight apart, where the music has an extra bar. */
export function markOne(timeS: number): Edit {
  return ({ chart, corrections: { bars_s = [], ones_s = [] } }) => {
    const halfS = ((chart.counts_per_eight / 2 - 0.5) * 60) / (chart.tempo_bpm ?? 60);
    const beyond = (reachS: number) => (markS: number) => Math.abs(markS - timeS) > reachS;
    return {
      bars_s: bars_s.filter(beyond(SECOND_TRY_S)),
      ones_s: [...ones_s.filter(beyond(halfS)), timeS],
    };
  };
}

export const startsOf = ({ sections }: Chart) =>
  sections.map(({ start_s, label }) => ({ start_s, label }));

export function snapped({ downbeats_s }: Chart, timeS: number): number {
  const distance = (barS: number) => Math.abs(barS - timeS);
  const [nearestS] = downbeats_s
    .filter((barS) => distance(barS) <= SNAP_S)
    .sort((a, b) => distance(a) - distance(b));
  return nearestS ?? timeS;
}

/** Whether a section could start at this time without swallowing the one before it, or itself. */
export function mayStartAt({ sections }: Chart, section: number, timeS: number): boolean {
  const [fromS = 0, untilS = 0] = [sections[section - 1]?.start_s, sections[section]?.end_s];
  return timeS >= fromS + SHORTEST_SECTION_S && timeS <= untilS - SHORTEST_SECTION_S;
}

function changeSection(chart: Chart, section: number, change: object): Corrections {
  const sections = startsOf(chart);
  return { sections: sections.map((each, at) => (at === section ? { ...each, ...change } : each)) };
}

export function moveBoundary(section: number, start_s: number): Edit {
  return ({ chart }) =>
    mayStartAt(chart, section, start_s) ? changeSection(chart, section, { start_s }) : {};
}

/** By a bar, or in free time by a second. */
export function nudgeBoundary(section: number, step: 1 | -1): Edit {
  return (analysis) => {
    const { sections, downbeats_s } = analysis.chart;
    const fromS = sections[section]?.start_s ?? 0;
    const ahead = downbeats_s.filter((barS) => {
      const distanceS = step * (barS - fromS);
      return distanceS > SHORTEST_SECTION_S / 2 && distanceS <= 2 * SNAP_S;
    });
    return moveBoundary(section, ahead.at(step > 0 ? 0 : -1) ?? fromS + step)(analysis);
  };
}

export function renameSection(section: number, label: string): Edit {
  return ({ chart }) => changeSection(chart, section, { label });
}

export function mergeWithPrevious(section: number): Edit {
  return ({ chart }) => ({ sections: startsOf(chart).filter((_, at) => at !== section) });
}

export function maySplitAt(chart: Chart, timeS: number): boolean {
  const atS = snapped(chart, timeS);
  const { start_s = 0, end_s = 0 } = chart.sections[placeAt(chart.sections, atS)] ?? {};
  return Math.min(atS - start_s, end_s - atS) >= SHORTEST_SECTION_S;
}

/** The new section gets the first letter that is not in use. */
export function splitAt(timeS: number): Edit {
  return ({ chart }) => {
    const sections = startsOf(chart);
    const isFree = (letter: string) => sections.every(({ label }) => label !== letter);
    const label = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find(isFree) ?? String(sections.length + 1);
    const added = { start_s: snapped(chart, timeS), label };
    return { sections: [...sections, added].sort((a, b) => a.start_s - b.start_s) };
  };
}
