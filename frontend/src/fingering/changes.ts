/** The arithmetic of changes to a draft. */

import type { Change, Draft } from "./requests";

export function merged(earlier: Change | null, later: Change | null): Change {
  return { ...earlier, ...later, locks: { ...earlier?.locks, ...later?.locks } };
}

export function withChange(draft: Draft, { locks, ...choices }: Change): Draft {
  const all = Object.entries({ ...draft.view.locks, ...locks });
  const kept = Object.fromEntries(all.filter(([, lock]) => lock)) as Draft["view"]["locks"];
  return { ...draft, ...choices, view: { ...draft.view, locks: kept } };
}

export function inverseOf({ locks = {}, ...choices }: Change, draft: Draft): Change {
  const before = Object.keys(locks).map((id) => [id, draft.view.locks[id] ?? null]);
  const chosen = Object.keys(choices).map((name) => [name, draft[name as keyof typeof choices]]);
  return { ...Object.fromEntries(chosen), locks: Object.fromEntries(before) };
}
