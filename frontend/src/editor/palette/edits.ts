/** What each kind of sign does to a line of music. Offsets are within the line. */

import type { MusicLine, Span, TypedNote } from "./line";

interface Change extends Span {
  insert: string;
}

/** No changes means that the sign has nothing to go on there. */
export type Edit = (line: MusicLine, selection: Span) => Change[];

const at = (place: number, insert: string): Change => ({ from: place, to: place, insert });

/** The selected notes, or the one that the caret is in or after. */
function notesAt({ notes }: MusicLine, { from, to }: Span): TypedNote[] {
  if (from < to) return notes.filter((note) => note.from < to && note.to > from);
  return [notes.findLast((note) => note.from <= from) ?? notes[0] ?? []].flat();
}

function onNotes(change: (note: TypedNote) => Partial<TypedNote>): Edit {
  return (line, selection) =>
    notesAt(line, selection).map((note) => {
      const { from, to, head, suffixes, extras, dashes } = { ...note, ...change(note) };
      return { from, to, insert: head + suffixes + extras.join("") + dashes };
    });
}

/** The signs that match are replaced; those inside braces are numbers, and stay. */
function replaced(suffixes: string, signs: RegExp, make: (found: string) => string): string {
  const parts = suffixes.match(/\{[^}]*\}|./g) ?? [];
  const isSign = (part: string) => part.length === 1 && signs.test(part);
  return parts.filter((part) => !isSign(part)).join("") + make(parts.filter(isSign).join(""));
}

export const setLength = (underlines: number, dashes: number) =>
  onNotes(({ suffixes }) => ({
    suffixes: replaced(suffixes.replace(/\{\d[^}]*\}/, ""), /[/.]/, () => "/".repeat(underlines)),
    dashes: " -".repeat(dashes),
  }));

/** Puts the sign in place of its `rivals`, or takes it away if it is there. */
export const toggleSuffix = (sign: string, rivals: RegExp) =>
  onNotes(({ suffixes }) => ({
    suffixes: replaced(suffixes, rivals, (found) => (found === sign ? "" : sign)),
  }));

export const shiftOctave = (by: number) =>
  onNotes(({ suffixes }) => ({
    suffixes: replaced(suffixes, /[',]/, (found) => {
      const octave = [...found].reduce((sum, dot) => sum + (dot === "'" ? 1 : -1), by);
      return (octave > 0 ? "'" : ",").repeat(Math.abs(octave));
    }),
  }));

/** As `toggleSuffix`. The first of the `spellings` is written. */
export const toggleMark = (spellings: readonly string[], rivals: readonly string[] = []) =>
  onNotes(({ extras }) => {
    const others = extras.filter((extra) => ![...spellings, ...rivals].includes(extra));
    const wasThere = extras.some((extra) => spellings.includes(extra));
    return { extras: wasThere ? others : [...others, ...spellings.slice(0, 1)] };
  });

/** The note's own digit, one step up, for the teacher to correct. */
export const toggleGrace = onNotes(({ head, suffixes, extras }) => {
  const others = extras.filter((extra) => !extra.startsWith("["));
  const octave = suffixes.replace(/[^',]/g, "");
  const above = head === "7" ? `1${octave}'` : `${(Number(head) || 0) + 1}${octave}`;
  return { extras: others.length < extras.length ? others : [`[${above}]`, ...extras] };
});

/** Brackets the selected notes, or `count` notes from the caret: the last ones, if too few follow. */
export function bracket(opening: string, count: number): Edit {
  return (line, selection) => {
    let notes = notesAt(line, selection);
    if (notes.length === 1) {
      const index = Math.min(line.notes.indexOf(notes[0] as TypedNote), line.notes.length - count);
      notes = index < 0 ? [] : line.notes.slice(index, index + count);
    }
    const [first, last] = [notes[0], notes.at(-1)];
    return first && last ? [at(first.from, opening), at(last.to, ")")] : [];
  };
}

function barlineAt({ text, barlines }: MusicLine, { to: caret }: Span) {
  return barlines.findLast(({ from, to }) => from <= caret && !text.slice(to, caret).trim());
}

/** Adds after whatever the caret is in, with a space before. */
export function append(sign: string): Edit {
  return ({ text, start, notes, barlines }, { to: caret }) => {
    const inside = [...notes, ...barlines].find(({ from, to }) => from < caret && caret < to);
    const place = Math.max(start, inside?.to ?? caret);
    const gap = (neighbour = " ") => (neighbour.trim() ? " " : "");
    return [at(place, gap(text[place - 1]) + sign + gap(text[place]))];
  };
}

/** Changes the barline at the caret, or adds one. */
export function setBarline(stroke: string): Edit {
  return (line, selection) => {
    const found = barlineAt(line, selection);
    if (!found) return append(stroke)(line, selection);
    return [{ from: found.from, to: found.from + found.stroke.length, insert: stroke }];
  };
}

/** Goes on the barline at the caret. Otherwise on the one that opens or closes the caret's bar, which may be new. */
export function onBarline(sign: string, side: "opens" | "closes"): Edit {
  return (line, selection) => {
    const { text, start, notes, barlines } = line;
    const found =
      barlineAt(line, selection) ??
      (side === "opens"
        ? barlines.findLast(({ to }) => to <= selection.to)
        : barlines.find(({ from }) => from >= selection.to));
    if (!found) {
      if (side === "closes") return [at(text.trimEnd().length, ` |${sign}`)];
      return [at(start + text.slice(start).search(/\S|$/), `|${sign}${notes.length ? " " : ""}`)];
    }
    const there = text.slice(found.from, found.to).indexOf(sign);
    if (there < 0) return [at(found.to, sign)];
    return [{ from: found.from + there, to: found.from + there + sign.length, insert: "" }];
  };
}
