import type { Piece } from "../api/types";

type Named = Pick<Piece, "title" | "subtitle" | "collection">;

/** A piece's title and subtitle. Those of a starter tune are its Chinese and English names, so the reader's comes first. */
export function namesOf({ title, subtitle, collection }: Named, language: string) {
  const swap = collection === "starter" && language === "en" && subtitle !== "";
  return swap ? { title: subtitle, subtitle: title } : { title, subtitle };
}

export function bylineOf(piece: Piece, language: string): string {
  return [namesOf(piece, language).subtitle, piece.credits].filter(Boolean).join(" · ");
}

/** "Bb" is "1=♭B", as jianpu prints it. */
export function keyLabel(key: string): string {
  return `1=${key.slice(1).replaceAll("b", "♭").replaceAll("#", "♯")}${key.charAt(0)}`;
}
