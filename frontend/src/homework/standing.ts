/** Where a student stands on a piece of homework. */

import type { Schemas } from "../api/types";

export type Homework = Schemas["Homework"];
export type TakeSummary = Schemas["TakeSummary"];
export type Standing = "again" | "overdue" | "due" | "submitted" | "marked" | "closed";

export const isPastDue = ({ due_at }: Pick<Homework, "due_at">) =>
  due_at !== null && Date.parse(due_at) < Date.now();

export function standingOf(homework: Homework): Standing {
  const { work, obstacle } = homework;
  if (work?.stage === "again" && !obstacle) return "again";
  if (work?.stage === "to_mark") return "submitted";
  if (work?.marked_at) return "marked";
  if (work?.take) return "submitted";
  if (obstacle || homework.no_part?.code === "voice_part_rests") return "closed";
  return isPastDue(homework) ? "overdue" : "due";
}

/** Requests to play it again, then whatever is due soonest. */
export function byUrgency(one: Homework, other: Homework): number {
  const urgency = (homework: Homework) =>
    standingOf(homework) === "again" ? 0 : Date.parse(homework.due_at ?? "9999-12-31");
  return urgency(one) - urgency(other);
}

/** Null without a limit. */
export function attemptsLeft({ max_attempts, attempts, work }: Homework): number | null {
  if (max_attempts === null) return null;
  return Math.max(max_attempts - attempts, work?.stage === "again" ? 1 : 0);
}

/** Of equal scores the latest, as the list comes. One take alone is not the best of anything. */
export function bestOf(takes: TakeSummary[]): TakeSummary | undefined {
  const scored = takes.filter((take) => take.auto_score !== null);
  if (takes.length < 2) return undefined;
  return scored.sort((one, other) => (other.auto_score ?? 0) - (one.auto_score ?? 0))[0];
}
