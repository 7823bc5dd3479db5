/** What stands to the left of a system: the parts' names, a bracket and braces. */

import type { SheetRow } from "../sheet";
import type { Ink, Measure } from "./ink";
import { VERSE_NUMBER_WIDTH } from "./lyrics";
import { BRACE } from "./signs";

export interface Margin {
  /** By part. */
  names: Map<number, string>;
  namesEnd: number;
  bracketX?: number;
  versesX: number;
  /** Where the music starts. */
  width: number;
}

/** A row and the heights between which its barlines run. */
export interface RowSpan {
  row: SheetRow;
  top: number;
  bottom: number;
}

const NAME_SIZE = 12;

export function marginOf(rows: SheetRow[], nameRoom: number, measure: Measure): Margin {
  const parts = new Map(rows.map(({ part, name = "" }) => [part, name]));
  const names = new Map<number, string>();
  if (parts.size > 1)
    for (const [part, name] of parts)
      names.set(part, shortened(name, nameRoom / NAME_SIZE, measure));
  const namesEnd = Math.max(0, ...[...names.values()].map((name) => measure(name) * NAME_SIZE));
  const hasBrace = rows.some(({ braced }) => braced);
  const hasBracket = rows.length > 1 && (parts.size > 1 || !hasBrace);
  const bracketX = namesEnd + (namesEnd ? 4 : 1) + (hasBrace ? BRACE.width + 2 : 0);
  const versesX = bracketX + (hasBracket ? 11 : 4);
  const width = versesX + (rows.some(({ verses = 0 }) => verses > 1) ? VERSE_NUMBER_WIDTH : 0);
  return {
    names,
    namesEnd,
    bracketX: hasBracket ? bracketX : undefined,
    versesX: versesX + 4,
    width,
  };
}

/** "Soprano 2" becomes "Sop. 2", and then "S. 2". */
export function shortened(name: string, room: number, measure: Measure): string {
  const [, words = "", number = ""] = /^(.*?)(\s+[IVX]+|\s*\d+)?$/s.exec(name.trim()) ?? [];
  if (measure(words + number) <= room) return words + number;
  const letters = [...words];
  const isSquare = /^[\u3000-\uffff]/.test(words);
  const cuts = (isSquare ? [6, 5, 4, 3, 2, 1] : [3, 1]).map(
    (length) =>
      letters.slice(0, length).join("").trim() + (isSquare ? "" : ".") + number.slice(0, 4),
  );
  return cuts.find((cut) => measure(cut) <= room) ?? cuts.at(-1) ?? "";
}

export function drawMargin(ink: Ink, margin: Margin, spans: RowSpan[], measure: Measure) {
  const { names, namesEnd, bracketX } = margin;
  for (const part of new Set(spans.map(({ row }) => row.part))) {
    const own = spans.filter(({ row }) => row.part === part);
    const [top, bottom] = [own[0]?.top ?? 0, own.at(-1)?.bottom ?? 0];
    const name = names.get(part);
    const nameBottom = own[0]?.row.braced
      ? bottom
      : (own.findLast(({ row }) => !row.secondary)?.bottom ?? bottom);
    if (name)
      ink.text(
        name,
        namesEnd - (measure(name) * NAME_SIZE) / 2,
        (top + nameBottom) / 2 + 4,
        NAME_SIZE,
      );
    if (own.length > 1 && own[0]?.row.braced)
      ink.shape(BRACE, namesEnd + (namesEnd ? 4 : 1) + BRACE.width / 2, bottom, 1, bottom - top);
  }
  if (bracketX === undefined || spans.length < 2) return;
  const [top, bottom] = [spans[0]?.top ?? 0, spans.at(-1)?.bottom ?? 0];
  const wing = { width: 9, height: 5, fill: "M0 0Q6 0 9 -4Q7 2 0 2.5Z" };
  ink.box(bracketX, top + 2.5, 2.6, bottom - top - 5);
  ink.box(bracketX + 4.4, top + 2, 0.9, bottom - top - 4);
  ink.shape(wing, bracketX, top);
  ink.shape(wing, bracketX, bottom, 1, -1);
}
