/** Which bars go on which line, and how far each line is stretched. */

import { widthAt, type Gap } from "./spacing";

interface Widths {
  width: number;
  tightWidth: number;
}

/** Only the last lines are evened out, so that typing at the end of a long piece does not reflow its start. */
const EVENED_LINES = 6;
/** A line that would need more is left short. */
const MOST_STRETCH = 10;

/** The index at which each line starts. `room` is the width of the line that starts at an index. */
export function lineStarts(slices: Widths[], room: (start: number) => number): number[] {
  const starts: number[] = [];
  for (let start = 0; start < slices.length;) {
    starts.push(start);
    const costs = lineCosts(slices, start, room(start));
    start += 1 + costs.indexOf(Math.min(...costs));
  }
  const from = starts.splice(-EVENED_LINES)[0] ?? 0;

  // From the end: the least cost of everything after each start, and where its first line stops.
  const best = new Map([[slices.length, { cost: 0, stop: slices.length }]]);
  for (let start = slices.length - 1; start >= from; start--) {
    const totals = lineCosts(slices, start, room(start)).map(
      (cost, more) => cost + (best.get(start + 1 + more)?.cost ?? 0),
    );
    const cost = Math.min(...totals);
    best.set(start, { cost, stop: start + 1 + totals.lastIndexOf(cost) });
  }
  for (let start = from; start < slices.length; start = best.get(start)?.stop ?? slices.length)
    starts.push(start);
  return starts;
}

/** How badly a line is filled by one slice, by two, and so on while they fit. */
function lineCosts(slices: Widths[], start: number, room: number): number[] {
  const costs: number[] = [];
  let [width, tightWidth] = [0, 0];
  for (let slice = slices[start]; slice; slice = slices[start + costs.length]) {
    width += slice.width;
    tightWidth += slice.tightWidth;
    if (costs.length && tightWidth > room) break;
    const squeezeWeight = width > room ? 3 : 1;
    costs.push(squeezeWeight * Math.log(room / width) ** 2);
  }
  return costs;
}

export function stretchToFill(gaps: Gap[], room: number, most = MOST_STRETCH): number {
  let [low, high] = [0, most];
  for (let step = 0; step < 16; step++) {
    const middle = (low + high) / 2;
    if (widthAt(gaps, middle) > room) high = middle;
    else low = middle;
  }
  return low;
}
