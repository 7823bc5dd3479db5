import { useMutation } from "@tanstack/react-query";
import { useId, useState, type RefObject } from "react";
import type { Take } from "../feedback/takes";
import type { PlayerHandle } from "../media/RecordingPlayer";
import { addComment, type Work } from "./work";

interface Draft {
  text: string;
  bar: number | null;
  time_s: number | null;
}

const EMPTY: Draft = { text: "", bar: null, time_s: null };
/** A browser and the server differ by less than this on where a take ends. */
const END_S = 0.2;

/** The comment being written on one work, and the place that it is pinned to. */
export function useCommenting(
  work: Work,
  take: Take | undefined,
  player: RefObject<PlayerHandle | null>,
) {
  const fieldId = useId();
  const [own, setOwn] = useState<{ work: string; draft: Draft }>();
  const draft = own?.work === work.id ? own.draft : EMPTY;
  const edit = (changes: Partial<Draft>) =>
    setOwn({ work: work.id, draft: { ...draft, ...changes } });
  const sending = useMutation({
    mutationFn: () => addComment(work, draft),
    onSuccess: () => setOwn(undefined),
  });
  const heard = take?.assessment?.notes.filter(({ heard_s }) => heard_s !== null) ?? [];
  /** The server files a comment under the latest take, where an earlier one's times mean nothing. */
  const inLatest = (timeS?: number | null) => (take?.id === work.take ? (timeS ?? null) : null);

  function pinToNow() {
    player.current?.pause();
    const timeS = player.current?.timeS() ?? 0;
    const note = heard.findLast(({ heard_s }) => (heard_s ?? 0) <= timeS);
    edit({ bar: note?.bar ?? null, time_s: inLatest(timeS) });
  }

  /** Part of the way through a take, a new comment is about that moment. */
  function begin() {
    const timeS = player.current?.timeS() ?? 0;
    const isMidway = timeS > 0 && timeS < (take?.recording?.duration_s ?? 0) - END_S;
    if (isMidway && !draft.text && !draft.bar) pinToNow();
    document.getElementById(fieldId)?.focus();
  }

  /** Resolves to whether nothing is left unsent. */
  async function send(): Promise<boolean> {
    if (!draft.text.trim()) return true;
    if (sending.isPending) return false;
    return sending.mutateAsync().then(
      () => true,
      () => false,
    );
  }

  return {
    fieldId,
    draft,
    sending,
    begin,
    send,
    edit,
    pinToNow: take?.recording && take.id === work.take ? pinToNow : undefined,
    pinToBar: (bar: number | null) =>
      edit({ bar, time_s: inLatest(heard.find((note) => note.bar === bar)?.heard_s) }),
  };
}

export type Commenting = ReturnType<typeof useCommenting>;
