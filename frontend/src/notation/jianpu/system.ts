/** One line of music for all parts. Nothing here depends on where in the piece its bars stand. */

import type { SheetRow } from "../sheet";
import type { Box, Stop } from "../strips";
import { drawSlurs, drawTies, drawTuplets } from "./arcs";
import { drawClosing, drawOpening, OVERHANG } from "./barlines";
import { stretchToFill } from "./breaking";
import { DIGIT_HEIGHT, GRACE_SCALE, HALF_DIGIT } from "./digits";
import { drawDirections, type PlacedSlice } from "./directions";
import { Ink, type Measure } from "./ink";
import { drawLyrics } from "./lyrics";
import { drawMargin, type Margin, type RowSpan } from "./margin";
import { drawArticulation, drawDynamics, drawMarks, drawNoteWords } from "./marks";
import { drawRow, GRACE_BASELINE, type Drawn, type PlacedItem } from "./row";
import type { Slice } from "./spacing";

export interface System {
  /** More than the page's only when one column is too wide for it. */
  width: number;
  height: number;
  layers: { y: number; ink: Ink }[];
  /** Where the number of the first bar goes. */
  numberAt: { x: number; y: number };
  /** For each slice. */
  bars: (Box & { stops: Stop[] })[];
  notes: (Box & { slice: number; row: number; index: number; labelY: number })[];
}

export interface Setting {
  /** By index in the sheet. */
  rows: Map<number, SheetRow>;
  width: number;
  /** Leaves a lane under each row for labels. */
  labelled: boolean;
  measure: Measure;
}

const ROW_GAP = 9;
const LABEL_HEIGHT = 15;
const NUMBER_WIDTH = 13;
/** A piece of one line need not reach the right margin. */
const LONE_STRETCH = 1.4;

export function drawSystem(
  slices: Slice[],
  margin: Margin,
  isAlone: boolean,
  setting: Setting,
): System {
  const { width, labelled, measure } = setting;
  const placed = place(slices, margin.width, width - 1, isAlone);
  const frame = { left: margin.width, right: placed.at(-1)?.right ?? width, width };
  const shown = rowsToShow(placed, setting.rows);
  const padding = shown.length > 1 ? 18 : 9;
  const [layers, notes, spans]: [System["layers"], System["notes"], RowSpan[]] = [[], [], []];
  const numberAt = { x: margin.width - 3, y: 0 };
  let y = padding - ROW_GAP;
  for (const { index, sheetRow, items } of shown) {
    const row = drawRow(items, frame, measure);
    for (const [at, { slice, left, right }] of placed.entries()) {
      const givesWay = slices[at + 1]?.bar.repeat_start && !slice.bar.repeat_end;
      if (slice.opens) drawOpening(row.ink, slice.bar, left, row.height);
      if (slice.closes && !givesWay) drawClosing(row.ink, slice.bar, right, row.height);
      if (slice.opens && slice.bar.metre) row.above.raise(left, left + 30, 20);
    }
    const labelY = Math.max(row.below.highest, OVERHANG) + LABEL_HEIGHT - 1;
    if (labelled) row.below.raise(0, width, labelY + 1);
    row.above.raise(frame.right - 3, frame.right, DIGIT_HEIGHT + OVERHANG); // for arcs that run on
    drawTies(row);
    drawArticulation(row);
    drawTuplets(row);
    drawSlurs(row);
    drawMarks(row);
    for (const { right } of placed) {
      row.above.raise(right - 1, right, row.height + OVERHANG);
      row.below.raise(right - 1, right, OVERHANG);
    }
    drawDynamics(row, sheetRow.verses ? "above" : "below");
    drawLyrics(row, (sheetRow.verses ?? 0) > 1 ? margin.versesX : undefined);
    const isTop = !layers.length;
    if (isTop) {
      row.above.raise(
        numberAt.x,
        numberAt.x + 3,
        row.height + OVERHANG + (margin.bracketX ? 5 : 0),
      );
      numberAt.y = -row.above.stack(numberAt.x, numberAt.x + NUMBER_WIDTH, 8, 2);
    }
    drawNoteWords(row);
    if (isTop) drawDirections(row, placed);

    y += ROW_GAP + row.above.highest;
    if (isTop) numberAt.y += y;
    layers.push({ y, ink: row.ink });
    spans.push({ row: sheetRow, top: y - row.height - OVERHANG, bottom: y + OVERHANG });
    for (const drawn of row.notes) notes.push(boxOf(drawn, index, y, y + labelY));
    y += Math.max(row.below.highest, OVERHANG + 3);
  }
  const ink = new Ink();
  drawMargin(ink, margin, spans, measure);
  layers.push({ y: 0, ink });

  const top = (spans[0]?.top ?? 0) - 4;
  const bars = placed.map(({ slice, left, right, xs }) => ({
    x: left,
    y: top,
    width: right - left,
    height: y + 2 - top,
    stops: [
      ...slice.columns.map(({ at }, column): Stop => [at, xs[column] ?? left]),
      [slice.endAt, right] as const,
    ],
  }));
  return {
    width: Math.max(width, frame.right),
    height: y + padding,
    layers,
    numberAt,
    bars,
    notes,
  };
}

function place(slices: Slice[], from: number, to: number, isAlone: boolean): PlacedSlice[] {
  const gaps = slices.flatMap((slice) => slice.gaps);
  const stretch = stretchToFill(gaps, to - from, isAlone ? LONE_STRETCH : undefined);
  let x = from;
  return slices.map((slice) => {
    const left = x;
    const xs = slice.gaps.map(({ least, ideal }) => (x += Math.max(least, ideal * stretch)));
    return { slice, left, right: x, xs };
  });
}

/** A row with nothing in the system is left out, as is a second voice that only rests. */
function rowsToShow(placed: PlacedSlice[], rows: Setting["rows"]) {
  const all = [...rows].map(([index, sheetRow]) => ({
    index,
    sheetRow,
    items: [] as PlacedItem[],
  }));
  const byIndex = new Map(all.map(({ index, items }) => [index, items]));
  placed.forEach(({ slice: { columns }, xs }, slice) => {
    columns.forEach(({ items }, column) => {
      for (const item of items) byIndex.get(item.row)?.push({ item, x: xs[column] ?? 0, slice });
    });
  });
  const shown = all.filter(({ sheetRow, items }) =>
    items.some(({ item: { note } }) => !sheetRow.secondary || note.tones || note.unpitched),
  );
  return shown.length ? shown : all.slice(0, 1);
}

function boxOf({ note, extent, x, lastX, slice }: Drawn, row: number, y: number, labelY: number) {
  const scale = note.grace ? GRACE_SCALE : 1;
  const half = (HALF_DIGIT + 2) * scale;
  const height = (extent.bottom - extent.top + 7) * scale;
  const bottom = y + (note.grace ? GRACE_BASELINE + 6 : extent.bottom + 3.5);
  const width = lastX - x + 2 * half;
  return { x: x - half, y: bottom - height, width, height, slice, row, index: note.index, labelY };
}
