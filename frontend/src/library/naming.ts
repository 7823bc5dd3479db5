import type { Piece } from "../api/types";

export const GUZHENG_COURSE = "guzheng-course";
const BILINGUAL = ["starter", GUZHENG_COURSE];

type Named = Pick<Piece, "title" | "subtitle" | "collection">;

/** A piece's title and subtitle. Those of a starter tune are its Chinese and English names, so the reader's comes first. */
export function namesOf({ title, subtitle, collection }: Named, language: string) {
  const swap = BILINGUAL.includes(collection) && language === "en" && subtitle !== "";
  return swap ? { title: subtitle, subtitle: title } : { title, subtitle };
}

export function bylineOf(piece: Piece, language: string): string {
  // An exercise's credits are a line of advice, in Chinese and then in English.
  if (piece.collection === GUZHENG_COURSE)
    return piece.credits.split(" · ").at(language === "en" ? -1 : 0) ?? "";
  return [namesOf(piece, language).subtitle, piece.credits].filter(Boolean).join(" · ");
}

/** "Bb" is "1=♭B", as jianpu prints it. */
export function keyLabel(key: string): string {
  return `1=${key.slice(1).replaceAll("b", "♭").replaceAll("#", "♯")}${key.charAt(0)}`;
}
