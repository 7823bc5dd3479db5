import { skipToken, useQuery } from "@tanstack/react-query";
import { api, bodyOf, multipart } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { hasEnded } from "../jobs/state";

const PROGRESS_INTERVAL_MS = 400;

export function useImport(id: string | null) {
  return useQuery({
    queryKey: ["import", id],
    queryFn: id ? () => fetchImport(id) : skipToken,
    refetchInterval: ({ state: { data } }) => data && !hasEnded(data.job) && PROGRESS_INTERVAL_MS,
  });
}

async function fetchImport(id: string): Promise<Schemas["Import"]> {
  const batch = await bodyOf(api.GET("/api/imports/{id}", { params: { path: { id } } }));
  if (hasEnded(batch.job)) refresh("pieces");
  return batch;
}

export function startImport(body: { files: File[]; shared: boolean }): Promise<Schemas["Import"]> {
  return bodyOf(api.POST("/api/imports", { body, bodySerializer: multipart }));
}
