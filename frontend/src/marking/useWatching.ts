import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { hasStatus } from "../api/problem";
import type { WatchedName } from "../feedback/Watched";
import { markWatched, reloadWork, type Work } from "./work";

/** The keys 1 to 4 give these shares of the time that the hand was right. */
export const LEVELS = [0.25, 0.5, 0.75, 1];

interface Draft {
  work: string;
  shares: Work["watched"];
  /** The row that digits go to. Past the last, they go to the mark again. */
  at: number;
}

/** The watched indicators being given to one work. They are saved with its mark. */
export function useWatching(work: Work, names: readonly WatchedName[] = []) {
  const [own, setOwn] = useState<Draft>();
  const draft = own?.work === work.id ? own : { work: work.id, shares: work.watched, at: Infinity };
  const { shares, at } = draft;
  const isChanged = names.some((name) => shares[name] !== work.watched[name]);
  const request = useMutation({
    mutationFn: (watched: Work) => markWatched(watched, shares),
    onSuccess: () => setOwn(undefined),
    onError: (error, watched) => hasStatus(error, 409) && reloadWork(watched),
  });

  function give(name: WatchedName, share?: number, next = Infinity) {
    const others = Object.entries(shares).filter(([each]) => each !== name);
    const given = Object.fromEntries(share ? [...others, [name, share]] : others);
    if (!request.isPending) setOwn({ ...draft, shares: given, at: next });
  }

  const current = names[at];
  const moveTo = (row: number) => setOwn({ ...draft, at: Math.max(row, 0) });
  const digits = [undefined, ...LEVELS].map((share, digit) => [
    digit,
    () => current && give(current, share, at + 1),
  ]);
  const rowKeys = {
    ...Object.fromEntries([..."56789.", "Backspace"].map((key) => [key, () => {}])),
    ...Object.fromEntries(digits),
    ArrowUp: () => moveTo(at - 1),
    ArrowDown: () => moveTo(at + 1),
    Escape: () => moveTo(Infinity),
  };
  return {
    names,
    shares,
    current,
    isChanged,
    problem: request.variables?.id === work.id ? request.error : null,
    give,
    /** To be laid over the mark's shortcuts. */
    keys: { w: () => moveTo(current ? Infinity : 0), ...(current && rowKeys) },
    /** Resolves to whether it is safe to move on. */
    save: async () =>
      !isChanged ||
      request.mutateAsync(work).then(
        () => true,
        () => false,
      ),
  };
}
