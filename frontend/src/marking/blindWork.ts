import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { everyPage } from "../api/paging";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import type { Marking } from "./entry";

export type BlindWork = Schemas["BlindWork"];

export const blindQueue = queryOptions({
  queryKey: ["marking", "blind"],
  queryFn: () => everyPage((query) => api.GET("/api/blind-work", { params: { query } })),
});

export const isUnmarked = ({ mark }: BlindWork) => mark === null;

export async function markBlind(id: string, body: Marking): Promise<void> {
  const marked = await bodyOf(
    api.PUT("/api/blind-work/{id}/mark", { params: { path: { id } }, body }),
  );
  queryClient.setQueryData(blindQueue.queryKey, (queue) =>
    queue?.map((work) => (work.id === id ? marked : work)),
  );
}
