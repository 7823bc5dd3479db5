/** A mark as it is being typed: a box for each criterion of the rubric, and a last one for the mark itself. */

import type { Schemas } from "../api/types";

type Rubric = Schemas["Criterion"][];
export type Marking = Pick<Schemas["Work"], "mark" | "rubric_points">;

export interface Entry {
  boxes: string[];
  /** The box that digits go to. */
  at: number;
  /** The next digit replaces what the box holds. */
  fresh: boolean;
}

const FULL_MARK = 100;
export const mostOf = (rubric: Rubric, box: number) => rubric[box]?.points ?? FULL_MARK;

/** NaN unless it is a plain number, which a Chinese keyboard may have typed in full width. */
export function numberIn(text: string): number {
  const plain = text.normalize("NFKC").replace(/[,。]/, ".").trim();
  return /^(\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : NaN;
}

/** NaN until every criterion has points. */
export function rubricMark(points: number[], rubric: Rubric): number {
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return Math.round((10 * FULL_MARK * sum(points)) / sum(rubric.map((one) => one.points))) / 10;
}

export function entryOf({ mark, rubric_points: points }: Marking, rubric: Rubric): Entry {
  // The server may round the last decimal the other way.
  const followsRubric = points.length && Math.abs(rubricMark(points, rubric) - (mark ?? 0)) < 0.15;
  const values = [...rubric.map((_, box) => points[box]), followsRubric ? null : mark];
  return { boxes: values.map((value) => String(value ?? "")), at: 0, fresh: true };
}

/** New points for a criterion leave the mark to the rubric again. */
export function withBox({ boxes }: Entry, at: number, text: string): Entry {
  return { boxes: boxes.with(-1, "").with(at, text), at, fresh: false };
}

export function movedBy(entry: Entry, step: number): Entry {
  const at = Math.min(Math.max(entry.at + step, 0), entry.boxes.length - 1);
  return { ...entry, at, fresh: true };
}

/** A digit that cannot belong to one criterion begins the next, so "4535" fills four of five points each. */
export function typed(entry: Entry, key: string, rubric: Rubric): Entry {
  const held = entry.boxes[entry.at] ?? "";
  if (key === "Backspace") return withBox(entry, entry.at, held.slice(0, -1));
  if (entry.fresh) return withBox(entry, entry.at, key);
  const isFull = /^0$|\.\d/.test(held) || Number(held + key) > mostOf(rubric, entry.at);
  const spills = isFull && key !== "." && entry.at + 1 < rubric.length;
  return spills ? withBox(entry, entry.at + 1, key) : withBox(entry, entry.at, held + key);
}

/** The shortcuts that fill in the boxes while none of them has the focus. */
export function entryKeys(entry: Entry, rubric: Rubric, onChange: (entry: Entry) => void) {
  const type = (key: string) => onChange(typed(entry, key, rubric));
  return {
    ...Object.fromEntries([..."0123456789.", "Backspace"].map((key) => [key, type])),
    ArrowUp: () => onChange(movedBy(entry, -1)),
    ArrowDown: () => onChange(movedBy(entry, 1)),
  };
}

/** The boxes that stand in the way of saving. A rubric is filled in whole or not at all. */
export function faultsOf({ boxes }: Entry, rubric: Rubric): number[] {
  const usesRubric = boxes.slice(0, -1).some((text) => text.trim());
  return boxes.flatMap((text, box) => {
    const isNeeded = text.trim() || (usesRubric && box < rubric.length);
    return isNeeded && !(numberIn(text) <= mostOf(rubric, box)) ? [box] : [];
  });
}

/** Of an entry without faults. An empty one takes the mark back. */
export function markingOf({ boxes }: Entry): Marking {
  const values = boxes.map((text) => (text.trim() ? numberIn(text) : null));
  const points = values.slice(0, -1).filter((value) => value !== null);
  return { mark: values.at(-1) ?? null, rubric_points: points };
}
