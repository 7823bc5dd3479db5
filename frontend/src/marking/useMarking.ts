import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { hasStatus } from "../api/problem";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { entryKeys, entryOf, faultsOf, markingOf, type Entry, type Marking } from "./entry";
import { askAgain, markWork, workQuery, type Work } from "./work";

/** The mark being given to one work. Each way of saving resolves to whether it is safe to move on. */
export function useMarking(work: Work, rubric: Schemas["Criterion"][]) {
  const saved = entryOf(work, rubric);
  const [own, setOwn] = useState<{ work: string; entry: Entry; checked: boolean }>();
  const draft = own?.work === work.id ? own : undefined;
  const entry = draft?.entry ?? saved;
  const isChanged = entry.boxes.join() !== saved.boxes.join();
  const faults = faultsOf(entry, rubric);
  // As a mark, the automatic score would reach a study's control group.
  const acceptable = work.in_study ? null : work.auto_score;
  const request = useMutation({
    mutationFn: ({ send }: { work: string; send: () => Promise<unknown> }) => send(),
    // The student has sent a newer take, which now plays. What was typed stays.
    onError: (error) => hasStatus(error, 409) && queryClient.invalidateQueries(workQuery(work.id)),
  });

  function edit(entry: Entry, checked = false) {
    if (!request.isPending) setOwn({ work: work.id, entry, checked });
  }

  async function attempt(send: () => Promise<unknown>): Promise<boolean> {
    if (request.isPending) return false;
    return request.mutateAsync({ work: work.id, send }).then(
      () => true,
      () => false,
    );
  }

  const save = (marking: Marking) =>
    attempt(async () => {
      await markWork(work, marking);
      setOwn(undefined);
    });

  async function saveEntry(): Promise<boolean> {
    if (faults.length) edit({ ...entry, at: faults[0] ?? 0, fresh: true }, true);
    return !faults.length && save(markingOf(entry));
  }

  return {
    entry,
    isChanged,
    acceptable,
    faults: draft?.checked ? faults : [],
    isSaving: request.isPending,
    problem: request.variables?.work === work.id ? request.error : null,
    edit,
    keys: entryKeys(entry, rubric, edit),
    saveChanges: async () => !isChanged || saveEntry(),
    /** Also lets the mark for an earlier take stand for a newer one. */
    confirm: async () =>
      isChanged || (work.mark !== null && work.stage === "to_mark") ? saveEntry() : true,
    accept: async () =>
      acceptable !== null && save({ mark: Math.round(acceptable), rubric_points: [] }),
    toggleAgain: () => attempt(() => askAgain(work, work.stage !== "again")),
  };
}

export type MarkingState = ReturnType<typeof useMarking>;
