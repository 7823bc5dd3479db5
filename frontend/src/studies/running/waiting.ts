import type { Study, Tracked } from "../studies";

export const isLacking = (state: Tracked["pre_test"]) => state !== "done" && state !== "not_set";

/** Whether the study's present step still wants something of this student. */
export function isAwaited(student: Tracked, { phase }: Study): boolean {
  const [pre, post] = [student.pre_test, student.post_test].map(isLacking);
  if (phase === "consent") return student.consent === "invited";
  if (phase === "pre_test" || phase === "allocation") return !!pre;
  if (phase === "post_test") return !!post;
  return phase === "scoring" && !!(pre || post);
}
