/** One note, chord or rest: how much room it takes, and its drawing. The baseline of its lowest digit is y = 0. */

import type { SheetNote } from "../sheet";
import type { Ink, Shape } from "./ink";
import { ACCIDENTALS, MARK_SIGNS, type Side } from "./signs";

const DIGIT_SIZE = 20;
export const DIGIT_HEIGHT = 14.5;
export const HALF_DIGIT = 6;
export const GRACE_SCALE = 0.6;
const FIRST_UNDERLINE = 3;
const UNDERLINE_STEP = 3.4;
const OCTAVE_STEP = 4.8;
const DOT_STEP = 6;
const CHORD_GAP = 3.5;
const DOTTED_CHORD_GAP = 5.5;
const SIGN_GAP = 2;
/** Signs beside a digit stand level with its upper half. */
const SIGN_RAISE = 6;

export interface Extent {
  left: number;
  right: number;
  /** Negative, as y runs down. */
  top: number;
  bottom: number;
  /** Of each tone. */
  baselines: number[];
}

export function signsOf(note: SheetNote, side: Side) {
  return note.marks?.filter((mark) => MARK_SIGNS[mark].side === side) ?? [];
}

export function extentOf(note: SheetNote): Extent {
  const { tones = [], underlines = 0, dots = 0 } = note;
  const baselines: number[] = [];
  let top = tones.length ? 0 : -DIGIT_HEIGHT;
  for (const { octave = 0 } of tones) {
    // A dot between two digits must be plainly nearer to its own.
    const gap =
      octave < 0 || top < (baselines.at(-1) ?? 0) - DIGIT_HEIGHT ? DOTTED_CHORD_GAP : CHORD_GAP;
    const baseline = baselines.length ? top - gap + Math.min(0, octave) * OCTAVE_STEP : 0;
    baselines.push(baseline);
    top = baseline - DIGIT_HEIGHT - Math.max(0, octave) * OCTAVE_STEP;
  }
  const signsWidth = (side: Side) =>
    signsOf(note, side).reduce((sum, mark) => sum + MARK_SIGNS[mark].width + SIGN_GAP, 0);
  return {
    left: HALF_DIGIT + accidentalWidth(note) + signsWidth("before"),
    right: HALF_DIGIT + dots * DOT_STEP + signsWidth("after"),
    top,
    bottom: underlinesDepth(underlines) + Math.max(0, -(tones[0]?.octave ?? 0)) * OCTAVE_STEP,
    baselines,
  };
}

/** The highest that the signs beside a digit reach. */
export function sideTop(note: SheetNote): number {
  const signs = [...signsOf(note, "before"), ...signsOf(note, "after")];
  return signs.reduce((top, mark) => Math.min(top, -SIGN_RAISE - MARK_SIGNS[mark].height), -19);
}

/** Everything but the underlines, which may run on to other notes. */
export function drawDigits(ink: Ink, note: SheetNote, extent: Extent, x: number, y = 0, scale = 1) {
  const { tones = [], underlines = 0, dots = 0 } = note;
  const size = DIGIT_SIZE * scale;
  const dot = (dx: number, dy: number) =>
    ink.dot(x + dx * scale, y + dy * scale, 1.7 * scale ** 0.6);
  const shape = (sign: Shape, dx: number, dy: number, stretch = 1) =>
    ink.shape(sign, x + dx * scale, y + dy * scale, scale, scale * stretch);

  if (!tones.length) ink.digit(note.unpitched ? "X" : "0", x, y, size);
  tones.forEach(({ degree, octave = 0, accidental }, index) => {
    const baseline = extent.baselines[index] ?? 0;
    ink.digit(String(degree), x, y + baseline * scale, size);
    const edge = octave > 0 ? -DIGIT_HEIGHT : index ? 0 : underlinesDepth(underlines);
    for (let count = 1; count <= Math.abs(octave); count++)
      dot(0, baseline + edge + Math.sign(-octave) * (count * OCTAVE_STEP - 1.2));
    if (accidental)
      shape(
        ACCIDENTALS[accidental],
        -HALF_DIGIT - ACCIDENTALS[accidental].width / 2,
        baseline - SIGN_RAISE,
      );
  });
  for (const baseline of tones.length ? extent.baselines : [0])
    for (let count = 1; count <= dots; count++)
      dot(HALF_DIGIT + count * DOT_STEP - 2, baseline - 6.5);

  let left = -HALF_DIGIT - accidentalWidth(note);
  for (const mark of signsOf(note, "before")) {
    const sign = MARK_SIGNS[mark];
    const middle = left - SIGN_GAP - sign.width / 2;
    left -= SIGN_GAP + sign.width;
    if (mark !== "arpeggio") shape(sign, middle, -SIGN_RAISE);
    else {
      const waves = Math.max(1, Math.round(-extent.top / sign.height));
      const step = (2 - extent.top) / waves;
      for (let wave = 0; wave < waves; wave++)
        shape(sign, middle, 1 - wave * step, step / sign.height);
    }
  }
  let right = HALF_DIGIT + dots * DOT_STEP;
  for (const mark of signsOf(note, "after")) {
    const sign = MARK_SIGNS[mark];
    shape(sign, right + SIGN_GAP + sign.width / 2, -SIGN_RAISE);
    right += SIGN_GAP + sign.width;
  }
}

export function drawUnderline(ink: Ink, level: number, from: number, to: number, y = 0, scale = 1) {
  const top = y + (FIRST_UNDERLINE + level * UNDERLINE_STEP) * scale;
  ink.box(from - HALF_DIGIT * scale, top, to - from + 2 * HALF_DIGIT * scale, 1.3 * scale ** 0.6);
}

export function drawDash(ink: Ink, x: number) {
  ink.box(x - HALF_DIGIT, -7.8, 2 * HALF_DIGIT, 2);
}

function underlinesDepth(underlines: number): number {
  return underlines && FIRST_UNDERLINE + underlines * UNDERLINE_STEP - 2.4;
}

function accidentalWidth({ tones = [] }: SheetNote): number {
  let width = 0;
  for (const { accidental } of tones)
    if (accidental) width = Math.max(width, ACCIDENTALS[accidental].width);
  return width;
}
