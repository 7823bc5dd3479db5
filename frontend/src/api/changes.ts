import { bodyOf } from "./client";
import { queryClient, refresh } from "./queryClient";

/** Makes a function that waits for a change, and then for what is filed under `shown` to show it. */
export function changesTo(shown: string, ...elsewhere: string[]) {
  return async <Body>(call: Promise<{ data?: Body }>): Promise<Body> => {
    const body = await bodyOf(call);
    elsewhere.forEach(refresh);
    await queryClient.invalidateQueries({ queryKey: [shown] });
    return body;
  };
}
