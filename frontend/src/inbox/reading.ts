import { useEffect } from "react";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";

type Reading = Schemas["ReadingRequest"];

export async function markRead(body: Reading): Promise<void> {
  await bodyOf(api.POST("/api/inbox/read", { body }));
  refresh("inbox");
}

/** For the page that news leads to. If the request is lost, the news stays unread, which does no harm. */
export function useMarkRead({ assignment, work, news }: Omit<Reading, "id">): void {
  useEffect(() => {
    if (assignment ?? work) markRead({ assignment, work, news }).catch(() => undefined);
  }, [assignment, work, news]);
}
