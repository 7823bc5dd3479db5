import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, bodyOf, multipart } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { useListing } from "../app/Listing";
import { hasEnded } from "../jobs/state";
import type { Unsent } from "../upload/outbox";

export type Search = Schemas["Search"];
export type Match = Schemas["Match"];
export type Location = Schemas["Location"];

/** In each, the most accurate comes first. */
export const NOTE_METHODS = ["dtw", "ngram", "oscm", "edit"] as const;
export const HUM_METHODS = ["contour-hmm", ...NOTE_METHODS, "hmm"] as const;
export type NoteMethod = (typeof NOTE_METHODS)[number];
export type HumMethod = (typeof HUM_METHODS)[number];

/** A search whose job has ended. The server holds each request until then, so no time is lost between polls. */
export function searchQuery(id: string) {
  const params = { path: { id }, query: { wait: true } };
  return queryOptions({
    queryKey: ["search", id],
    async queryFn({ signal }) {
      for (;;) {
        const search = await bodyOf(api.GET("/api/searches/{id}", { params, signal }));
        if (hasEnded(search.job)) return search;
      }
    },
  });
}

export function useMatchLocation(id: string, rank: number) {
  const params = { path: { id, rank: String(rank) } };
  return useQuery({
    queryKey: ["location", id, rank],
    queryFn: () => bodyOf(api.GET("/api/searches/{id}/matches/{rank}/location", { params })),
    staleTime: Infinity,
  });
}

export function useHistory() {
  const { paging: query } = useListing();
  return useQuery({
    queryKey: ["searches", query],
    queryFn: () => bodyOf(api.GET("/api/searches", { params: { query } })),
    placeholderData: keepPreviousData,
  });
}

export async function startSearch({ id, file }: Unsent, method: HumMethod): Promise<void> {
  await api.POST("/api/searches", { body: { id, file, method }, bodySerializer: multipart });
  void queryClient.prefetchQuery(searchQuery(id)); // The wait begins while the next page is being drawn.
}

export async function startNoteSearch(notes: string, method: NoteMethod): Promise<string> {
  return (await bodyOf(api.POST("/api/note-searches", { body: { notes, method } }))).id;
}

/** Null takes a confirmation back. */
export async function confirmMatch(id: string, piece: number | null): Promise<void> {
  const request = { params: { path: { id } }, body: { piece } };
  const search = await bodyOf(api.PUT("/api/searches/{id}/confirmation", request));
  queryClient.setQueryData(searchQuery(id).queryKey, search);
}

export async function deleteSearch(id: string): Promise<void> {
  await api.DELETE("/api/searches/{id}", { params: { path: { id } } });
  refresh("searches");
}
