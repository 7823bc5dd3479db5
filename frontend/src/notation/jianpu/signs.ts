/** Every sign as an outline, so that none needs a music font. */

import type { Mark, SheetTone } from "../sheet";
import { rounded, type Shape } from "./ink";

/** Where a mark goes: `close` is under any slur, and `above` is over it. */
export type Side = "close" | "above" | "before" | "after" | "dynamic";

function ring(x: number, y: number, rx: number, ry = rx): string {
  const at = (across: number, down: number) =>
    `${rounded(x + across * rx)} ${rounded(y + down * ry)}`;
  const k = 0.55;
  return (
    `M${at(-1, 0)}C${at(-1, -k)} ${at(-k, -1)} ${at(0, -1)}C${at(k, -1)} ${at(1, -k)} ${at(1, 0)}` +
    `C${at(1, k)} ${at(k, 1)} ${at(0, 1)}C${at(-k, 1)} ${at(-1, k)} ${at(-1, 0)}Z`
  );
}

function sign(side: Side, width: number, height: number, line?: string, fill?: string) {
  return { side, width, height, line, fill };
}

function letters(side: Side, text: string): Shape & { side: Side } {
  const words = { text, x: 0, y: -3, size: 15, face: "dynamic" } as const;
  return { side, width: 8 * text.length + 3, height: 14, words };
}

/** A pressed note names the string that is pressed. */
export function circled(degree: number): Shape {
  const words = { text: String(degree), x: 0, y: -2.8, size: 9, face: "bold" } as const;
  return { width: 12, height: 12, line: ring(0, -6, 5.6), words };
}

const MORDENT = "M-7 -2L-3.5 -6.5L0 -2.5L3.5 -6.5L5 -4.5L7 -7";

export const MARK_SIGNS: Record<Mark, Shape & { side: Side }> = {
  tuo: sign("above", 9, 8, "M-4 -8L-4 0L4.5 0"),
  pi: sign("above", 9, 8, "M-4.5 -8L4 -8L4 0"),
  mo: sign("above", 8, 8, "M-4 -8L4 0"),
  tiao: sign("above", 8, 8, "M-4 0L4 -8"),
  gou: sign("above", 10, 6, "M-5 0C-4.5 -7.5 4.5 -7.5 5 0"),
  ti: sign("above", 10, 6, "M-5 -6C-4.5 1.5 4.5 1.5 5 -6"),
  da: sign("above", 9, 8, "M-4.5 0L0 -8L4.5 0"),
  zhai: sign("above", 9, 8, "M-4.5 -8L0 0L4.5 -8"),
  dacuo: sign("above", 11, 11, "M-5 -11L-5 0L5.5 0M-5 -4.5C-3.5 -11 4 -11 5 -4"),
  xiaocuo: sign("above", 11, 10, "M-5 -10L-5 0L5.5 0M-2 -10L4.5 -3"),
  lian: sign("above", 13, 6, "M-6.5 -3L-4 -3M-1.2 -3L1.2 -3M4 -3L6.5 -3"),
  huazhi: sign("before", 11, 11, "M0 -11L0 0M-4.8 -8.2L4.8 -2.8M-4.8 -2.8L4.8 -8.2"),
  lunzhi: sign(
    "above",
    12,
    11,
    undefined,
    "M0 -11L1.4 -7L5.7 -6.9L2.3 -4.3L3.5 0L0 -2.6L-3.5 0L-2.3 -4.3L-5.7 -6.9L-1.4 -7Z",
  ),
  saoxian: sign("above", 13, 11, "M-6 -2L2 -11M-2 0L6 -9M-6 -9L2 0M-2 -11L6 -2"),
  tremolo: sign("above", 10, 12, "M-4.5 0L4.5 -5M-4.5 -3.5L4.5 -8.5M-4.5 -7L4.5 -12"),
  arpeggio: sign(
    "before",
    5,
    18,
    "M0 0Q-3.5 -2.2 0 -4.5Q3.5 -6.8 0 -9Q-3.5 -11.2 0 -13.5Q3.5 -15.8 0 -18",
  ),
  glissando_up: sign(
    "before",
    22,
    19,
    "M-11 0Q-11 -4 -7 -3.5Q-3 -3 -3 -7Q-3 -11 1 -10.5L7 -15.5",
    "M11 -19L8.2 -12.8L4.4 -17Z",
  ),
  glissando_down: sign(
    "before",
    22,
    19,
    "M-11 -19Q-11 -15 -7 -15.5Q-3 -16 -3 -12Q-3 -8 1 -8.5L7 -3.5",
    "M11 0L4.4 -2L8.2 -6.2Z",
  ),
  press: { side: "above", ...circled(3) },
  slide_up: sign("after", 12, 13, "M-6 0Q2 0 3.2 -8", "M4 -13L6 -7L0.4 -7.8Z"),
  slide_down: sign("before", 12, 13, "M-6 -13Q2 -13 3.2 -5", "M4 0L0.4 -5.2L6 -6Z"),
  slide_return: sign("after", 14, 12, "M-7 -1C-6 -14 3 -14 4.2 -5", "M5 0L1.4 -5.2L7 -6Z"),
  vibrato: sign("above", 16, 5, "M-8 -2.5Q-6 -7 -4 -2.5Q-2 2 0 -2.5Q2 -7 4 -2.5Q6 2 8 -2.5"),
  dab: sign("above", 9, 8, undefined, "M-4.5 -8L4.5 -8L0 0Z"),
  harmonic: sign("above", 8, 7, ring(0, -3.5, 3.2)),
  fermata: sign(
    "above",
    16,
    9,
    undefined,
    "M-8 0C-8 -12.5 8 -12.5 8 0L7.2 0C6.5 -10 -6.5 -10 -7.2 0Z" + ring(0, -1.6, 1.6),
  ),
  trill: letters("above", "tr"),
  mordent: sign("above", 14, 9, `${MORDENT}M0 0L0 -9`),
  inverted_mordent: sign("above", 14, 8, MORDENT),
  staccato: sign("close", 5, 6, undefined, "M-2.2 -6L2.2 -6L0 0Z"),
  accent: sign("close", 9, 6, "M-4.5 -6L4.5 -3L-4.5 0"),
  tenuto: sign("close", 9, 3, undefined, "M-4.5 -2.2L4.5 -2.2L4.5 -0.6L-4.5 -0.6Z"),
  breath: sign("after", 7, 17, "M-3 -17L0 -9.5L3.5 -17"),
  ppp: letters("dynamic", "ppp"),
  pp: letters("dynamic", "pp"),
  p: letters("dynamic", "p"),
  mp: letters("dynamic", "mp"),
  mf: letters("dynamic", "mf"),
  f: letters("dynamic", "f"),
  ff: letters("dynamic", "ff"),
  fff: letters("dynamic", "fff"),
  sf: letters("dynamic", "sf"),
  crescendo: sign("dynamic", 22, 8, "M11 -8L-11 -4L11 0"),
  diminuendo: sign("dynamic", 22, 8, "M-11 -8L11 -4L-11 0"),
  hairpin_end: sign("dynamic", 18, 12, "M6 -9L-9 -6L6 -3M9 -12L9 0"),
};

const flat = (x: number) => `M${x} -12L${x} 0C${x + 6} -4 ${x + 4.5} -8 ${x} -4.5`;

export const ACCIDENTALS: Record<NonNullable<SheetTone["accidental"]>, Shape> = {
  sharp: {
    width: 7,
    height: 12,
    line: "M-1.3 0L-1.3 -11M1.3 -1L1.3 -12M-3 -3.2L3 -4.8M-3 -7.2L3 -8.8",
  },
  flat: { width: 6, height: 12, line: flat(-2) },
  natural: { width: 6, height: 12, line: "M-1.7 -12L-1.7 -3L1.7 -4.2M1.7 0L1.7 -9L-1.7 -7.8" },
  double_sharp: { width: 7, height: 9, line: "M-2.7 -8.5L2.7 -3M-2.7 -3L2.7 -8.5" },
  double_flat: { width: 11, height: 12, line: flat(-4.5) + flat(0.5) },
};

export const SEGNO: Shape = {
  width: 16,
  height: 18,
  line: "M1 -14C5 -15 2 -19 -1.5 -17.5C-6 -15 -3 -11 0 -9C3 -7 6 -3 1.5 -0.5C-2 1 -5 -3 -1 -4M-6 -1L6 -17",
  fill: ring(-6, -7.5, 1.4) + ring(6, -10.5, 1.4),
};

export const CODA: Shape = {
  width: 16,
  height: 18,
  line: `${ring(0, -9, 4.6, 6)}M0 0L0 -18M-8 -9L8 -9`,
};

export const QUARTER_NOTE: Shape = {
  width: 8,
  height: 15,
  line: "M2.9 -3L2.9 -14.5",
  fill: "M-3.5 -0.8C-4.5 -4 2 -7 3.5 -3.8C4.3 -0.6 -2.2 2.2 -3.5 -0.8Z",
};

/** One unit high, to be stretched over both hands. */
export const BRACE: Shape = {
  width: 9,
  height: 1,
  fill: "M4.5 -1C-6 -0.92 5 -0.58 -4.5 -0.5C5 -0.42 -6 -0.08 4.5 0C-2 -0.09 8.5 -0.42 -4 -0.5C8.5 -0.58 -2 -0.91 4.5 -1Z",
};
