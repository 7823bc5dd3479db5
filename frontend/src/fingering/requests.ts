import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { hasEnded } from "../jobs/state";

export type Draft = Schemas["FingeringDetail"];
export type Instrument = Draft["instrument"];
export type Change = Omit<Schemas["FingeringChangeRequest"], "version">;

/** The server holds each request until the job ends, so no time is lost between polls. */
async function fingered(id: string): Promise<Draft> {
  const params = { path: { id }, query: { wait: true } };
  for (;;) {
    // The client's types turn pairs into lists.
    const draft = (await bodyOf(api.GET("/api/fingerings/{id}", { params }))) as Draft;
    if (hasEnded(draft.job)) return draft;
  }
}

export function draftQuery(piece: number, instrument?: Instrument) {
  return queryOptions({
    queryKey: ["fingering", piece, instrument],
    queryFn: async () =>
      fingered((await bodyOf(api.POST("/api/fingerings", { body: { piece, instrument } }))).id),
    staleTime: Infinity,
    gcTime: 0,
  });
}

export async function sendChange({ id, version }: Draft, change: Change): Promise<Draft> {
  const request = { params: { path: { id } }, body: { version, ...change }, keepalive: true };
  await api.POST("/api/fingerings/{id}/changes", request);
  return fingered(id);
}

export async function saveDraft({ id }: Draft, as_copy: boolean) {
  const request = { params: { path: { id } }, body: { as_copy } };
  const piece = await bodyOf(api.POST("/api/fingerings/{id}/save", request));
  queryClient.setQueryData(["piece", piece.id], piece);
  refresh("pieces");
  refresh("strings");
  return piece;
}

export function musicXmlOf({ id }: Draft): Promise<string> {
  const params = { path: { id, suffix: "musicxml" } } as const;
  return bodyOf(api.GET("/api/fingerings/{id}/file/{suffix}", { params, parseAs: "text" }));
}

export function stringsQuery(id: number, tuning?: string) {
  const params = { path: { id }, query: { key: tuning as Exclude<Change["key"], ""> } };
  return queryOptions({
    queryKey: ["strings", id, tuning],
    queryFn: () => bodyOf(api.GET("/api/versions/{id}/strings", { params })),
    staleTime: Infinity,
  });
}
