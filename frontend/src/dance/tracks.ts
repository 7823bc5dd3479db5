import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { at } from "../classrooms/classes";
import { hasEnded } from "../jobs/state";

export type Track = Schemas["TrackDetail"];
export type Analysis = Schemas["TrackAnalysis"];
export type Corrections = Schemas["Corrections"];

export const PROGRESS_INTERVAL_MS = 700;

export const trackKey = (id: string) => ["track", id];

export const isAnalysing = ({ job }: Pick<Track, "job">) => job !== null && !hasEnded(job);

export function useTrack(id: string) {
  return useQuery({
    queryKey: trackKey(id),
    queryFn: ({ signal }) => bodyOf(api.GET("/api/tracks/{id}", { params: at({ id }), signal })),
    refetchInterval: ({ state: { data } }) => data && isAnalysing(data) && PROGRESS_INTERVAL_MS,
    // A half-written note must meet the revision that it began on, or another window's would be overwritten unseen.
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
}

/** Shows the track that a change answers with. */
export async function changed(change: Promise<{ data?: Track }>): Promise<Track> {
  const track = await bodyOf(change);
  await queryClient.cancelQueries({ queryKey: trackKey(track.id) });
  queryClient.setQueryData(trackKey(track.id), track);
  refresh("tracks");
  return track;
}
