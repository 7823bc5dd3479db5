import type { Schemas } from "../api/types";
import { KINDS } from "../assignments/kinds";
import { musicXmlOf } from "../library/versions";
import type { BarRange } from "../notation/sheet";

/** What a teacher's view of an assignment and a student's both say of its music. */
export type Assigned = Pick<
  Schemas["Homework"],
  "kind" | "options" | "version" | "part" | "other_hand" | "first_bar" | "last_bar"
>;

export function barsOf({
  first_bar,
  last_bar,
}: Pick<Assigned, "first_bar" | "last_bar">): BarRange {
  return { first: first_bar ?? 1, last: last_bar ?? Infinity };
}

export function partsOf(part: number, otherHand?: number | null): number[] {
  return [part, otherHand ?? []].flat().sort((first, second) => first - second);
}

/** The props with which `Notation` shows only the part and bars that were set. */
export function excerptProps(assigned: Assigned, version: number) {
  return {
    musicXml: () => musicXmlOf(version),
    bars: (assigned.first_bar ?? assigned.last_bar) ? barsOf(assigned) : undefined,
    parts: KINDS[assigned.kind].fullScore ? undefined : partsOf(assigned.part, assigned.other_hand),
    titles: "never",
  } as const;
}
