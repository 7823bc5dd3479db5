/** The music of a saved version. It never changes, so it is fetched once. */

import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import type { Sheet } from "../notation/sheet";

export const SUFFIXES = ["musicxml", "mid", "jps"] as const;
export type Suffix = (typeof SUFFIXES)[number];

export function sheetQuery(id: number) {
  return queryOptions({
    queryKey: ["version", id, "sheet"],
    // The client's types turn pairs into lists.
    queryFn: () =>
      bodyOf(api.GET("/api/versions/{id}/sheet", { params: { path: { id } } })) as Promise<Sheet>,
    staleTime: Infinity,
  });
}

export function playbackQuery(id: number) {
  return queryOptions({
    queryKey: ["version", id, "playback"],
    queryFn: () => bodyOf(api.GET("/api/versions/{id}/playback", { params: { path: { id } } })),
    staleTime: Infinity,
  });
}

export function fileOf(id: number, suffix: Suffix): Promise<Blob> {
  const params = { path: { id, suffix } };
  return queryClient.fetchQuery({
    queryKey: ["version", id, suffix],
    queryFn: () => bodyOf(api.GET("/api/versions/{id}/file/{suffix}", { params, parseAs: "blob" })),
    staleTime: Infinity,
  });
}

export const musicXmlOf = async (id: number) => (await fileOf(id, "musicxml")).text();
