/** What a note can be locked to. */

import type { Schemas } from "../api/types";
import type { Fingered, Lock } from "./notes";
import type { Instrument } from "./requests";

type Stroke = NonNullable<Lock["stroke"]>;

export interface Choice {
  key: string;
  stroke?: Stroke;
  finger?: number;
  lock: Lock;
  chosen: boolean;
}

/** A finger's usual stroke is on its number, and the opposite stroke on the key below that. */
const SINGLE_KEYS = {
  tuo: "1",
  mo: "2",
  gou: "3",
  da: "4",
  pi: "q",
  tiao: "w",
  ti: "e",
  zhai: "r",
  lian: "l",
};
const PINCH_KEYS = { dacuo: "d", xiaocuo: "x" };
const FINGERS = { guzheng: [1, 2, 3, 4], piano: [1, 2, 3, 4, 5] };

const isStroke = (mark?: string | null): mark is Stroke =>
  !!mark && (mark in SINGLE_KEYS || mark in PINCH_KEYS);

/** The note's present fingering, as a lock. */
export function lockOf({ tones }: Fingered): Lock {
  const [stroke, ...others] = new Set(tones.filter(({ held }) => !held).map((each) => each.stroke));
  if (isStroke(stroke) && !others.length) return { stroke };
  return { fingers: tones.map(({ finger = null, held }) => (held ? null : finger)) };
}

export function choicesFor(
  instrument: Instrument,
  note: Fingered,
  tone: number,
  lock?: Schemas["Lock"],
): Choice[] {
  const { stroke: present } = lock?.stroke || lock?.fingers?.length ? lock : lockOf(note);
  const strokes = (keys: Partial<Record<Stroke, string>>) =>
    (Object.entries(keys) as [Stroke, string][]).map(([stroke, key]) => {
      return { key, stroke, lock: { stroke }, chosen: stroke === present };
    });
  if (instrument === "guzheng" && note.tones.length === 1) return strokes(SINGLE_KEYS);

  const fingers = FINGERS[instrument].map((finger) => {
    // One finger cannot take two tones, so it leaves the one that it had.
    const others = note.tones.map((_, at) => lock?.fingers?.[at] ?? null);
    const locked = others.map((each, at) => (at === tone ? finger : each === finger ? null : each));
    const chosen = finger === (others[tone] ?? note.tones[tone]?.finger);
    return { key: String(finger), finger, lock: { fingers: locked }, chosen };
  });
  const pinches = instrument === "guzheng" && note.tones.length === 2 ? strokes(PINCH_KEYS) : [];
  return [...pinches, ...fingers];
}
