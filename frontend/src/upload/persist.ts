import { ApiError, isPassing } from "../api/problem";
import { queryClient, SESSION_KEY } from "../api/queryClient";
import type { Schemas } from "../api/types";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

export interface Persistence {
  signal?: AbortSignal;
  /** Told why it is waiting to try again, and null when the trouble is over. */
  onTrouble?: (problem: Error | null) => void;
}

const loggedInId = () => queryClient.getQueryData<Schemas["Session"]>(SESSION_KEY)?.user?.id;

/** Repeats a request that is safe to repeat, until the server accepts or refuses it. */
export async function persist<Result>(
  attempt: () => Promise<Result>,
  { signal, onTrouble }: Persistence,
): Promise<Result> {
  const userId = loggedInId();
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    signal?.throwIfAborted();
    try {
      const result = await attempt();
      onTrouble?.(null);
      return result;
    } catch (error) {
      signal?.throwIfAborted();
      if (!isPassing(error)) throw error;
      onTrouble?.(error as Error);
    }
    // At random, so that a whole class does not come back in the same instant.
    await pause(pauseMs * (0.5 + Math.random() / 2), signal);
    // On a class computer, one student's take must not go up under the next one's login.
    if (loggedInId() !== userId) throw new ApiError(401, undefined);
  }
}

/** Cut short when the network returns. */
function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, ms);
    function wake() {
      clearTimeout(timer);
      removeEventListener("online", wake);
      signal?.removeEventListener("abort", wake);
      resolve();
    }
    addEventListener("online", wake);
    signal?.addEventListener("abort", wake);
  });
}
