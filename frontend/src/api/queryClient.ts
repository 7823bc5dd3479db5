import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { hasStatus, isPassing } from "./problem";

export const SESSION_KEY = ["session"];
const RETRIES = 2;

/** Asking again finds the session gone, which brings up the login page at the same address. */
function onError(error: Error): void {
  if (hasStatus(error, 401)) void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  // A classroom network with no internet can look offline to the browser while MusEd is in reach.
  defaultOptions: {
    queries: {
      networkMode: "always",
      refetchOnReconnect: true,
      retry: (failures, error) => failures < RETRIES && isPassing(error),
    },
    mutations: { networkMode: "always" },
  },
});

/** Fetches again whatever is filed under this name. */
export function refresh(name: string): void {
  void queryClient.invalidateQueries({ queryKey: [name] });
}
