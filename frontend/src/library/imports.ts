import { skipToken, useQuery } from "@tanstack/react-query";
import { api, bodyOf, multipart } from "../api/client";
import type { Schemas } from "../api/types";
import { hasEnded } from "../jobs/state";

const PROGRESS_INTERVAL_MS = 400;

export function useImport(id: string | null) {
  return useQuery({
    queryKey: ["import", id],
    queryFn: id
      ? () => bodyOf(api.GET("/api/imports/{id}", { params: { path: { id } } }))
      : skipToken,
    refetchInterval: ({ state: { data } }) => data && !hasEnded(data.job) && PROGRESS_INTERVAL_MS,
  });
}

export function startImport(files: File[]): Promise<Schemas["Import"]> {
  const body = { files, shared: true };
  return bodyOf(api.POST("/api/imports", { body, bodySerializer: multipart }));
}
