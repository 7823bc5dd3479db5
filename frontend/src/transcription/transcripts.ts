import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, bodyOf, multipart } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { useListing } from "../app/Listing";
import { hasEnded } from "../jobs/state";

export type Transcript = Schemas["Transcript"];
export type Changes = Schemas["TranscriptChangeRequest"];

/** A transcript whose job has ended. The server holds each request until then. */
export function transcriptQuery(id: string) {
  const params = { path: { id }, query: { wait: true } };
  return queryOptions({
    queryKey: ["transcript", id],
    async queryFn({ signal }) {
      let found;
      do found = await bodyOf(api.GET("/api/transcriptions/{id}", { params, signal }));
      while (!hasEnded(found.job));
      return found;
    },
  });
}

export function useTranscripts() {
  const { paging: query } = useListing();
  return useQuery({
    queryKey: ["transcripts", query],
    queryFn: () => bodyOf(api.GET("/api/transcriptions", { params: { query } })),
    placeholderData: keepPreviousData,
  });
}

/** Undefined until it is known. Writing a tune down is automatic feedback, which a study may withhold. */
export function useMayTranscribe(): boolean | undefined {
  const { data } = useQuery({
    queryKey: ["own feedback"],
    queryFn: () => bodyOf(api.GET("/api/me/feedback")),
  });
  return data && !data.withheld.includes("singing");
}

export async function startTranscript(body: { id?: string; file: File; title: string }) {
  const request = { body, bodySerializer: multipart };
  return (await bodyOf(api.POST("/api/transcriptions", request))).id;
}

/** After a change of method, it ends when the new notes are there. */
export async function changeTranscript(id: string, body: Changes): Promise<void> {
  const request = { params: { path: { id } }, body };
  const changed = await bodyOf(api.POST("/api/transcriptions/{id}/changes", request));
  const { queryKey } = transcriptQuery(id);
  if (hasEnded(changed.job)) queryClient.setQueryData(queryKey, changed);
  else await queryClient.invalidateQueries({ queryKey });
}

export async function deleteTranscript(id: string): Promise<void> {
  await api.DELETE("/api/transcriptions/{id}", { params: { path: { id } } });
  refresh("transcripts");
}
