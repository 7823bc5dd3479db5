import { useMutation } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { useLimits } from "../../accounts/session";
import { api, bodyOf } from "../../api/client";
import { isPassing, TooLargeError } from "../../api/problem";
import { refresh } from "../../api/queryClient";
import type { Recording } from "../../media/recordings";
import { startSending, stopSending } from "../../upload/sendings";
import { newId } from "../../upload/uploadFile";
import { withdrawTake } from "../assignments";
import type { Person } from "../people";
import { candidatesFor } from "./matching";

/** One file, on its way from the teacher's disk to a student's work. */
export interface Entry {
  /** Of the upload and then of the recording, which is why no retry makes a second take. */
  id: string;
  file: File;
  candidates: Person[];
  student?: number;
  recording?: Recording;
  /** Its sound has been converted, so it can be heard and will not prove unreadable. */
  playable?: boolean;
  take?: string;
  problem?: Error;
}

const isSame = (one: File, other: File) => one.name === other.name && one.size === other.size;

/** Files go up as soon as they are chosen, but stay the teacher's own until they are handed in. */
export function useBatch(assignment: number, students: Person[]) {
  const limitBytes = useLimits().recording_bytes;
  const [entries, setEntries] = useState<Entry[]>([]);
  const update = (id: string, changes: Partial<Entry>) =>
    setEntries((old) => old.map((entry) => (entry.id === id ? { ...entry, ...changes } : entry)));

  const stopAll = useEffectEvent(() =>
    entries.filter(({ recording }) => !recording).forEach(({ id }) => stopSending(id)),
  );
  useEffect(() => () => stopAll(), []);

  function send(entry: Entry): Entry {
    const { id, file } = entry;
    if (file.size > limitBytes)
      return { ...entry, problem: new TooLargeError(file.name, limitBytes) };
    startSending(entry, "recording", (recording) => update(id, { recording }));
    return entry;
  }

  function add(files: File[]) {
    const added = files
      .filter((file) => !entries.some((entry) => isSame(entry.file, file)))
      .map((file) => {
        const candidates = candidatesFor(file.name, students);
        const student = candidates.length === 1 ? candidates[0]?.id : undefined;
        return send({ id: newId(), file, candidates, student });
      });
    setEntries((old) => [...old, ...added]);
  }

  function remove({ id, recording }: Entry) {
    if (!recording) stopSending(id);
    setEntries((old) => old.filter((entry) => entry.id !== id));
  }

  /** The server deletes the recording with the take, so the file goes up again for its real owner. */
  async function takeBack({ id, take, file, candidates }: Entry) {
    await withdrawTake(take as string);
    const fresh = send({ id: newId(), file, candidates });
    setEntries((old) => old.map((entry) => (entry.id === id ? fresh : entry)));
  }

  const ready = entries.filter(({ student, playable, take }) => student && playable && !take);
  const handingIn = useMutation({
    async mutationFn() {
      for (const { id, student } of ready) {
        try {
          const body = { assignment, student, recording: id };
          const take = await bodyOf(api.POST("/api/takes", { body }));
          update(id, { take: take.id, problem: undefined });
        } catch (problem) {
          if (isPassing(problem)) throw problem;
          update(id, { problem: problem as Error });
        }
      }
    },
    onSettled: () => refresh("assignments"),
  });

  return { entries, ready, add, update, send, remove, takeBack, handingIn };
}

export type Batch = ReturnType<typeof useBatch>;
