/** From an assessment's results to the signs that stand by the notes. */

import type { Schemas } from "../api/types";
import type { NoteStyle } from "../notation/view";

export type Assessment = Schemas["Assessment"];
export type NoteResult = Schemas["NoteResult"];

/** Worst first. Triangles, since ♯ and ♭ beside a note would be read as accidentals. */
export const SIGNS = {
  sharp: { label: "▲", colour: "var(--voice)" },
  flat: { label: "▼", colour: "var(--voice)" },
  wrong: { label: "≠", colour: "var(--voice)" },
  missed: { label: "✕", colour: "light-dark(#7b3fa8, #d3b0f0)" },
  extra: { label: "+", colour: "var(--voice)" },
  early: { label: "«", colour: "light-dark(#8a5a00, #f0c674)" },
  late: { label: "»", colour: "light-dark(#8a5a00, #f0c674)" },
  unsure: { label: "?", colour: "var(--mantine-color-dimmed)" },
  correct: { label: "✓", colour: "var(--accent)" },
} satisfies Record<string, NoteStyle>;

export type Sign = keyof typeof SIGNS;
export const WORST_FIRST = Object.keys(SIGNS) as Sign[];
export const COMMENT_SIGN = "✎";

export function pitchSignOf({ verdict, cents }: NoteResult): Sign {
  if (verdict !== "wrong_pitch") return verdict;
  return !cents ? "wrong" : cents > 0 ? "sharp" : "flat";
}

/** A note of the right pitch at the wrong time shows only its timing, and any extra stroke after it. */
export function signsOf(result: NoteResult): Sign[] {
  const pitch = pitchSignOf(result);
  const extra: Sign[] = result.techniques.includes("extra_stroke") ? ["extra"] : [];
  if (result.timing !== "early" && result.timing !== "late") return [pitch, ...extra];
  return pitch === "correct" ? [result.timing, ...extra] : [pitch, result.timing, ...extra];
}

export const isPitched = (results: NoteResult[]) => results.some(({ cents }) => cents !== null);

/** Where no pitch was judged, as in a rhythm, a note at the wrong time is not right. */
export function countRight(results: NoteResult[]): number {
  const correct = results.filter(({ verdict }) => verdict === "correct");
  return (isPitched(results) ? correct : correct.filter(({ timing }) => timing === "on_time"))
    .length;
}

function worstSignOf(results: NoteResult[]): Sign {
  const signs = results.flatMap(signsOf);
  return WORST_FIRST.find((sign) => signs.includes(sign)) ?? "correct";
}

/** Of a note's results, the one to hear first. */
export function worstHeard(results: NoteResult[]): NoteResult | undefined {
  const heard = results.filter((result) => result.heard_s !== null);
  const worst = worstSignOf(heard);
  return heard.find((result) => signsOf(result).includes(worst));
}

/** A note that is repeated, or is a chord, takes its worst colour and each different label in turn. */
export function stylesOf(results: NoteResult[], commented: number[]): Record<string, NoteStyle> {
  const pinned = commented.map((bar) => results.find((result) => result.bar === bar)?.id);
  const byNote = new Map<string, NoteResult[]>();
  for (const result of results) byNote.set(result.id, [...(byNote.get(result.id) ?? []), result]);
  return Object.fromEntries(
    [...byNote].map(([id, own]) => {
      const labels = own.map((result) => signsOf(result).map((sign) => SIGNS[sign].label));
      const label = [...new Set(labels.map((each) => each.join("")))].join("/");
      const pin = pinned.includes(id) ? COMMENT_SIGN : "";
      return [id, { colour: SIGNS[worstSignOf(own)].colour, label: pin + label }];
    }),
  );
}

/** The cursor rests on a note through a breath, and leaves it in a longer silence. */
const BREATH_S = 1;

/** The note that was last begun at this moment of the take. */
export function heardAt(results: NoteResult[], timeS: number): NoteResult | undefined {
  let found: NoteResult | undefined;
  for (const result of results) {
    const onsetS = result.heard_s ?? Infinity;
    if (onsetS <= timeS && onsetS > (found?.heard_s ?? -Infinity)) found = result;
  }
  return timeS <= (found?.heard_end_s ?? Infinity) + BREATH_S ? found : undefined;
}
