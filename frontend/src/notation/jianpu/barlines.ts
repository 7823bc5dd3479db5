/** What opens and closes a bar in every row: barlines, repeat signs and a new metre. */

import type { SheetBar } from "../sheet";
import type { Ink } from "./ink";

const THIN = 1.1;
const THICK = 3;
const REPEAT_WIDTH = 12;
const METRE_WIDTH = 22;
const METRE_SIZE = 14;
/** How far a barline reaches past the digits. */
export const OVERHANG = 6;

export function openingWidth(bar: SheetBar): number {
  return (bar.repeat_start ? REPEAT_WIDTH - THICK : 0) + (bar.metre ? METRE_WIDTH : 0);
}

export function closingWidth(bar: SheetBar): number {
  return bar.repeat_end
    ? REPEAT_WIDTH
    : bar.barline === "final" || bar.barline === "double"
      ? 6
      : 0;
}

/** `height` is that of the row's tallest chord. A repeat sign's thick line stands in for the barline before it. */
export function drawOpening(ink: Ink, bar: SheetBar, x: number, height: number) {
  if (bar.repeat_start) drawThickAndThin(ink, x - THICK, 1, height, true);
  if (bar.metre) drawMetre(ink, bar.metre, x + openingWidth(bar) - METRE_WIDTH / 2 + 3, 0);
}

export function drawClosing(ink: Ink, bar: SheetBar, x: number, height: number) {
  const { barline = "single", repeat_end = false } = bar;
  if (repeat_end || barline === "final") return drawThickAndThin(ink, x, -1, height, repeat_end);
  if (barline !== "hidden") drawUpright(ink, x - THIN, THIN, height);
  if (barline === "double") drawUpright(ink, x - THIN - 3.5, THIN, height);
}

/** A fraction whose line is level with the middle of a digit on baseline `y`. */
export function drawMetre(ink: Ink, metre: NonNullable<SheetBar["metre"]>, x: number, y: number) {
  const [beats, unit] = metre.map(String) as [string, string];
  const half = 2 + 4 * Math.max(beats.length, unit.length);
  ink.text(beats, x, y - 9.5, METRE_SIZE, "bold");
  ink.box(x - half, y - 7.6, 2 * half, 1.2);
  ink.text(unit, x, y + 5.5, METRE_SIZE, "bold");
}

function drawThickAndThin(ink: Ink, x: number, inwards: 1 | -1, height: number, dotted: boolean) {
  drawUpright(ink, x + (inwards * THICK - THICK) / 2, THICK, height);
  drawUpright(ink, x + inwards * 5.8 - THIN / 2, THIN, height);
  if (dotted) for (const y of [-4.5, 4.5]) ink.dot(x + inwards * 10, y - height / 2, 1.7);
}

function drawUpright(ink: Ink, x: number, width: number, height: number) {
  ink.box(x, -height - OVERHANG + 1, width, height + 2 * OVERHANG - 1);
}
