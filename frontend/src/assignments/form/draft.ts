/** What the form holds, and how it becomes a request. */

import type { Schemas } from "../../api/types";
import { schoolClock } from "../../i18n/format";
import type { Assignment, Terms } from "../assignments";

export interface Draft extends Pick<
  Assignment,
  | "kind"
  | "title"
  | "instructions"
  | "line"
  | "first_bar"
  | "last_bar"
  | "speed"
  | "options"
  | "model_recording"
  | "backing_track"
  | "documents"
  | "group"
  | "accepts_late"
  | "max_attempts"
> {
  classroom: number;
  student: number | null;
  version: Pick<Schemas["SetVersion"], "id" | "piece"> | null;
  part: number;
  rubric: { name: string; points: number | string }[];
  /** On the school's clock, or empty. */
  opens_at: string;
  due_at: string;
}

/** What each group of fields is given. */
export interface Fields {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  /** What the server said of a field. */
  complaint: (name: keyof Terms) => string | undefined;
}

export const WHOLE_PIECE = { part: 0, line: null, first_bar: null, last_bar: null, speed: 1 };

export function newDraft(classroom: number): Draft {
  return {
    ...WHOLE_PIECE,
    classroom,
    kind: "singing",
    title: "",
    instructions: "",
    version: null,
    options: {},
    model_recording: null,
    backing_track: null,
    documents: [],
    rubric: [],
    group: null,
    student: null,
    opens_at: "",
    due_at: "",
    accepts_late: true,
    max_attempts: null,
  };
}

export function draftOf(assignment: Assignment): Draft {
  return {
    ...assignment,
    classroom: assignment.classroom.id,
    student: assignment.student?.id ?? null,
    opens_at: schoolClock(assignment.opens_at),
    due_at: assignment.due_at ? schoolClock(assignment.due_at) : "",
  };
}

export function termsOf(draft: Draft): Terms {
  return {
    ...draft,
    version: draft.version?.id ?? null,
    options: draft.options,
    model_recording: draft.model_recording?.id ?? null,
    backing_track: draft.backing_track?.id ?? null,
    documents: draft.documents.map(({ id }) => id),
    rubric: draft.rubric.map(({ name, points }) => ({ name, points: Number(points) })),
    opens_at: draft.opens_at || schoolClock(new Date()),
    due_at: draft.due_at || null,
  };
}

/** Only what differs. An opening time sent back without its seconds would announce the work again. */
export function changesBetween(before: Draft, after: Draft): Partial<Terms> {
  const old = new Map(Object.entries(termsOf(before)));
  const changed = Object.entries(termsOf(after)).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(old.get(name)),
  );
  return Object.fromEntries(changed);
}
