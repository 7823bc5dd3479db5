import { useWindowEvent } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useMemo, useRef, useState } from "react";
import { refresh } from "../api/queryClient";
import { inverseOf, merged, withChange } from "./changes";
import { sendChange, type Change, type Draft } from "./requests";

/** A draft whose changes show at once. Those made while the server is busy go together in the next request. */
export function useDraft(opened: Draft) {
  const [stored, setStored] = useState(opened);
  const [unconfirmed, setUnconfirmed] = useState<Change | null>(null);
  const [undos, setUndos] = useState<{ change: Change; note?: string }[]>([]);
  const unsent = useRef<Change | null>(null);
  const draft = useMemo(() => withChange(stored, unconfirmed ?? {}), [stored, unconfirmed]);

  const sending = useMutation({
    scope: { id: opened.id },
    async mutationFn() {
      const change = unsent.current;
      if (!change) return;
      unsent.current = null;
      try {
        setStored(await sendChange(opened, change));
      } catch (error) {
        unsent.current = merged(change, unsent.current);
        throw error;
      }
      setUnconfirmed(unsent.current);
      refresh("fingering model");
    },
  });

  useWindowEvent("beforeunload", (event) => {
    if (unsent.current) event.preventDefault();
  });

  function send(change: Change) {
    unsent.current = merged(unsent.current, change);
    setUnconfirmed((earlier) => merged(earlier, change));
    sending.mutate();
  }

  return {
    draft,
    busy: unconfirmed !== null,
    problem: sending.error,
    /** Also sends whatever failed to arrive. */
    fingerAgain: () => send({}),
    change(change: Change) {
      const note = Object.keys(change.locks ?? {})[0];
      setUndos([...undos, { change: inverseOf(change, draft), note }]);
      send(change);
    },
    canUndo: undos.length > 0,
    /** Gives the id of the note that it changed, if it was a note. */
    undo(): string | undefined {
      const last = undos.at(-1);
      if (!last) return;
      setUndos(undos.slice(0, -1));
      send(last.change);
      return last.note;
    },
  };
}

export type Editing = ReturnType<typeof useDraft>;
