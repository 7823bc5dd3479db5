/** Where the bars and notes of a drawing are. Jianpu and staff notation both describe themselves so. */

import type { ReactNode } from "react";
import type { BarRange } from "./sheet";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface NoteBox extends Box {
  id: string;
  bar: number;
  /** The baseline of a label for this note. */
  labelY: number;
}

/** A written time, in quarter notes, and where it is drawn. */
export type Stop = readonly [beats: number, x: number];

export interface BarBox extends Box {
  position: number;
  onsetBeats: number;
  /** From the start of the bar, and ending at the box's right edge. */
  stops: readonly Stop[];
}

/** One SVG: a system of jianpu, or a page of staff notation. All strips of a drawing are equally wide. */
export interface Strip {
  width: number;
  height: number;
  art: ReactNode;
  bars: BarBox[];
  /** Worked out on demand, since most drawings are never asked. */
  notes: () => NoteBox[];
}

/** A box in the strip with this index. */
export type Placed<Kind extends Box = Box> = Kind & { strip: number };

/** Whole pixels, so that rounding does not add up over a long score. */
export const heightPx = (strip: Strip, scale: number) => Math.ceil(strip.height * scale);

export function barsOf(strips: Strip[]): Placed<BarBox>[] {
  return strips.flatMap(({ bars }, strip) => bars.map((box) => ({ ...box, strip })));
}

/** By id, in reading order. A note written as tied digits has several boxes. */
export function notesOf(strips: Strip[]): Map<string, Placed<NoteBox>[]> {
  const byId = new Map<string, Placed<NoteBox>[]>();
  strips.forEach(({ notes }, strip) => {
    for (const box of notes()) byId.set(box.id, [...(byId.get(box.id) ?? []), { ...box, strip }]);
  });
  return byId;
}

/** The box nearest to a point, if any is within reach. */
export function nearest<Kind extends Box>(boxes: Kind[], x: number, y: number, reach: number) {
  let found: Kind | undefined;
  for (const box of boxes) {
    const distance = Math.hypot(
      Math.max(box.x - x, 0, x - box.x - box.width),
      Math.max(box.y - y, 0, y - box.y - box.height),
    );
    if (distance <= reach) [found, reach] = [box, distance];
  }
  return found;
}

/** An upright line at a written time, unless that time is not shown. */
export function lineAt(bars: Placed<BarBox>[], beats: number): Placed | undefined {
  const bar = bars.findLast(({ onsetBeats, stops }) => onsetBeats + (stops[0]?.[0] ?? 0) <= beats);
  if (!bar) return undefined;
  const at = beats - bar.onsetBeats;
  const next = bar.stops.findIndex(([time]) => time > at);
  const [from, to] = [bar.stops[next - 1], bar.stops[next]];
  if (!from || !to) return undefined;
  return {
    ...bar,
    x: from[1] + ((to[1] - from[1]) * (at - from[0])) / (to[0] - from[0]),
    width: 0,
  };
}

/** The first tap picks a bar and the second the other end, so a finger needs no Shift key. */
export function selectionAfterTap(selection: BarRange | null, bar: number): BarRange | null {
  if (!selection || selection.first !== selection.last) return { first: bar, last: bar };
  if (selection.first === bar) return null;
  return { first: Math.min(selection.first, bar), last: Math.max(selection.last, bar) };
}
