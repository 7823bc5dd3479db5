import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import type { Chart, Eight } from "../chart";

export type MovementNote = Schemas["MovementNote"];

export const PARTS = ["body_part", "form", "formation"] as const;

export const wordsOf = (note: MovementNote) => PARTS.map((part) => note[part]).filter(Boolean);

/** A quarter of the way in: it stays in this eight if the beats shift a little, and in its first half if the tempo doubles. */
export function blankNoteFor({ start_s, end_s }: Eight): MovementNote {
  return { at_s: start_s + (end_s - start_s) / 4, body_part: "", form: "", formation: "" };
}

/** The notes with this one in place of the one at its time. A note without words is deleted. */
export function withNote(notes: MovementNote[], note: MovementNote): MovementNote[] {
  const others = notes.filter(({ at_s }) => at_s !== note.at_s);
  return wordsOf(note).length ? [...others, note] : others;
}

export function useEightName({ counts_per_eight }: Chart) {
  const { t } = useTranslation();
  return ({ number, beats_s }: Eight) => {
    if (number === null) return t(beats_s.length ? "dance.cues.leadIn" : "dance.cues.uncounted");
    const name = counts_per_eight === 6 ? "dance.cues.six" : "dance.cues.eight";
    return t(name, { number: String(number) });
  };
}
