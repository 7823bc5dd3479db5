/** Lays out a whole excerpt, reusing every bar and system that an edit has left as it was. */

import type { Excerpt, Sheet, SheetBar } from "../sheet";
import { lineStarts } from "./breaking";
import type { Measure } from "./ink";
import { marginOf } from "./margin";
import { slicesOf, type Slice } from "./spacing";
import { drawSystem, type System } from "./system";

export interface Line {
  /** The same object for as long as the drawing is the same. */
  system: System;
  /** For each of the system's slices. */
  bars: { position: number; bar: SheetBar; opens: boolean }[];
}

export interface Page {
  width: number;
  labelled: boolean;
}

const FIRST_NAME_SHARE = 0.13;
const LATER_NAME_WIDTH = 33;

/** Keeps what the last layout used, and no more. */
class Recent<Value> {
  private kept = new Map<string, Value>();
  private used = new Map<string, Value>();

  get(key: string, make: () => Value): Value {
    const value = this.used.get(key) ?? this.kept.get(key) ?? make();
    this.used.set(key, value);
    return value;
  }

  forgetUnused() {
    [this.kept, this.used] = [this.used, new Map()];
  }
}

export function createEngraver(measure: Measure) {
  const settings = new Recent<number>();
  const bars = new Recent<{ id: number; slice: Slice }[]>();
  const systems = new Recent<System>();
  let nextId = 0;

  return function engrave(sheet: Sheet, excerpt: Excerpt, page: Page): Line[] {
    const rows = new Map(
      [...sheet.rows.entries()].filter(([index]) => excerpt.rows.includes(index)),
    );
    const settingId = settings.get(JSON.stringify([page, [...rows]]), () => nextId++);
    const firstMargin = marginOf([...rows.values()], FIRST_NAME_SHARE * page.width, measure);
    const laterMargin = marginOf([...rows.values()], LATER_NAME_WIDTH, measure);
    const marginAt = (start: number) => (start ? laterMargin : firstMargin);
    const roomAt = (start: number) => page.width - 1 - marginAt(start).width;

    const pieces = excerpt.bars.flatMap((bar, index) => {
      const room = roomAt(index);
      const content = JSON.stringify({ ...bar, onset_beats: settingId, first_notes: room });
      const slices = bars.get(content, () =>
        slicesOf(bar, excerpt.rows, room, measure).map((slice) => ({ id: nextId++, slice })),
      );
      const position = excerpt.firstBar + index;
      return slices.map(({ id, slice }) => ({ id, slice, bar, position, opens: slice.opens }));
    });

    const starts = lineStarts(
      pieces.map(({ slice }) => slice),
      roomAt,
    );
    const lines = starts.map((start, line) => {
      const own = pieces.slice(start, starts[line + 1]);
      const isAlone = starts.length === 1;
      const system = systems.get(`${!start} ${isAlone} ${own.map(({ id }) => id)}`, () =>
        drawSystem(
          own.map(({ slice }) => slice),
          marginAt(start),
          isAlone,
          { ...page, rows, measure },
        ),
      );
      return { system, bars: own };
    });
    for (const recent of [settings, bars, systems]) recent.forgetUnused();
    return lines;
  };
}
