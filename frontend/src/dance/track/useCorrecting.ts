import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "../../api/client";
import { hasStatus } from "../../api/problem";
import { queryClient } from "../../api/queryClient";
import { at } from "../../classrooms/classes";
import { changed, trackKey, type Analysis, type Corrections, type Track } from "../tracks";
import type { Edit } from "./edits";

export type Correct = (edit: Edit | Corrections) => void;

interface History {
  /** What the last change here made. On any other, undoing would also undo another window's work. */
  revision: number;
  earlier: Corrections[];
}

/** Saves corrections one at a time, each made from what the one before left. */
export function useCorrecting({ id, revision }: Track) {
  const [history] = useState<History>({ revision, earlier: [] });
  const mutation = useMutation({
    scope: { id },
    async mutationFn(edit: Edit | Corrections | "undo") {
      const track = queryClient.getQueryData(trackKey(id)) as Track & { analysis: Analysis };
      const before = track.analysis.corrections;
      const earlier = history.revision === track.revision ? history.earlier : [];
      const change =
        edit === "undo" ? earlier.at(-1) : typeof edit === "function" ? edit(track.analysis) : edit;
      const body = { based_on: track.revision, corrections: { ...before, ...change } };
      const saved = await changed(
        api.PUT("/api/tracks/{id}/corrections", { params: at(track), body }),
      );
      if (saved.revision === track.revision) return;
      Object.assign(history, {
        revision: saved.revision,
        earlier: edit === "undo" ? earlier.slice(0, -1) : [...earlier, before],
      });
    },
    onError: (error) =>
      hasStatus(error, 409) && queryClient.invalidateQueries({ queryKey: trackKey(id) }),
  });
  const canUndo = history.revision === revision && history.earlier.length > 0;
  return { ...mutation, canUndo };
}
