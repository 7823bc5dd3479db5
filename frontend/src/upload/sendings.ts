/** The uploads under way in this tab. They go on when their page is left, and one at a time. */

import { useSyncExternalStore } from "react";
import { hasStatus } from "../api/problem";
import { queryClient, SESSION_KEY } from "../api/queryClient";
import { persist, type Persistence } from "./persist";
import { giveUpUpload, uploadFile, type Purpose, type Uploaded } from "./uploadFile";

export interface Sending {
  sentBytes: number;
  /** Why it is waiting to try again or, if `refused`, why it has stopped. */
  problem: Error | null;
  refused: boolean;
}

let sendings: Readonly<Record<string, Sending | undefined>> = {};
const listeners = new Set<() => void>();
const stoppers = new Map<string, AbortController>();
/** Forty at once would all finish last, and pass the server's cap on open uploads. */
let turn: Promise<unknown> = Promise.resolve();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function report(id: string, sending: Sending | undefined): void {
  sendings = { ...sendings, [id]: sending };
  listeners.forEach((listener) => listener());
}

export const useSendings = () => useSyncExternalStore(subscribe, () => sendings);
export const wasRefused = (id: string) => sendings[id]?.refused ?? false;

/** Uploads the file, then repeats `deliver` until it gets through. Does nothing for an id that is under way. */
export function startSending<For extends Purpose>(
  { id, file }: { id: string; file: File },
  purpose: For,
  deliver: (uploaded: Uploaded[For]) => unknown,
): void {
  start(id, async (persistence, onProgress) => {
    const uploaded = await uploadFile(file, { id, purpose, onProgress, ...persistence });
    await persist(async () => deliver(uploaded), persistence);
  });
}

/** The same with nothing to upload first. */
export function startRequest(id: string, request: () => Promise<unknown>): void {
  start(id, (persistence) => persist(request, persistence));
}

function start(
  id: string,
  send: (persistence: Persistence, onProgress: (sentBytes: number) => void) => Promise<unknown>,
): void {
  if (stoppers.has(id)) return;
  const stopper = new AbortController();
  const { signal } = stopper;
  stoppers.set(id, stopper);
  report(id, { sentBytes: 0, problem: null, refused: false });

  function update(change: Partial<Sending>) {
    const sending = sendings[id];
    if (sending && !signal.aborted) report(id, { ...sending, ...change });
  }
  const persistence = { signal, onTrouble: (problem: Error | null) => update({ problem }) };
  const onProgress = (sentBytes: number) => update({ sentBytes });

  turn = turn
    .then(() => send(persistence, onProgress))
    .catch((problem: Error) => {
      if (hasStatus(problem, 401)) suspendAll();
      else update({ problem, refused: true });
    })
    .finally(() => stoppers.get(id) === stopper && stoppers.delete(id));
}

export function stopSending(id: string): void {
  stoppers.get(id)?.abort();
  report(id, undefined);
  giveUpUpload(id);
}

/** The login has ended. Each recording stays in its outbox, and starts again when its owner is back. */
function suspendAll(): void {
  for (const [id, stopper] of stoppers) {
    stopper.abort();
    report(id, undefined);
  }
  stoppers.clear();
  void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}
