import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { isPassing } from "../api/problem";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { hasEnded } from "../jobs/state";

export type Recording = Schemas["Recording"];
export type RecordingDetail = Schemas["RecordingDetail"];

/** Sound is ready within moments, and a video within minutes. */
const SOUND_POLL_MS = 500;
const VIDEO_POLL_MS = 2000;
/** A long queue means that a whole class is asking, so the pause grows up to this. */
const LONGEST_QUEUED_POLL_MS = 5000;

const keyOf = (id: string) => ["recording", id];

/** Keeps asking after a recording that lacks a copy, for as long as one is being made. */
export function useConversion({ id, url, job, video_job }: Recording) {
  return useQuery({
    queryKey: keyOf(id),
    queryFn: () => bodyOf(api.GET("/api/recordings/{id}", { params: { path: { id } } })),
    enabled: !url || video_job !== null || (job !== null && job.state !== "done"),
    refetchInterval({ state: { data, error, dataUpdateCount } }) {
      if (error && !isPassing(error)) return false;
      if (data?.job?.state === "queued")
        return Math.min(SOUND_POLL_MS * dataUpdateCount, LONGEST_QUEUED_POLL_MS);
      if (!data || (data.job && !hasEnded(data.job))) return SOUND_POLL_MS;
      return data.video_conversion && !hasEnded(data.video_conversion) ? VIDEO_POLL_MS : false;
    },
  });
}

export async function convertAgain(id: string): Promise<void> {
  const request = { params: { path: { id } } };
  queryClient.setQueryData(
    keyOf(id),
    await bodyOf(api.POST("/api/recordings/{id}/convert", request)),
  );
}
