import { useQuery } from "@tanstack/react-query";
import { memo, type CSSProperties } from "react";
import { api, bodyOf } from "../../api/client";
import { at } from "../../classrooms/classes";
import type { Stretch } from "../chart";
import classes from "./Player.module.css";
import { useRehearsed, type Rehearsal } from "./Rehearsal";

const COLUMNS = 400;

/** A stretch of a track's waveform, from the server's peaks. */
export const Wave = memo(function Wave({ id, start_s, end_s }: Stretch & { id: string }) {
  const { data } = useQuery({
    queryKey: ["waveform", id],
    async queryFn() {
      const { peaks, peaks_per_s } = await bodyOf(
        api.GET("/api/tracks/{id}/waveform", { params: at({ id }) }),
      );
      return { peaks: Uint8Array.from(atob(peaks), (byte) => byte.charCodeAt(0)), peaks_per_s };
    },
    staleTime: Infinity,
  });
  if (!data) return null;
  const peaks = data.peaks.subarray(start_s * data.peaks_per_s, end_s * data.peaks_per_s);
  const columns = Math.min(COLUMNS, peaks.length);
  const heights = Array.from({ length: columns }, (_, column) => {
    const [first, last] = [column, column + 1].map((edge) => (edge * peaks.length) / columns);
    return Math.max(2, ...peaks.subarray(first, last));
  });
  const edge = (sign: number) => heights.map((height, column) => `${column},${sign * height}`);
  return (
    <svg
      className={classes.wave}
      viewBox={`0 -255 ${Math.max(columns - 1, 1)} 510`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <polygon points={[...edge(1), ...edge(-1).reverse()].join(" ")} />
    </svg>
  );
});

/** Where a stretch lies in a strip that shows `shown`. */
export function placed({ start_s, end_s }: Stretch, shown: Stretch): CSSProperties {
  const share = (spanS: number) => `${(100 * Math.max(spanS, 0)) / (shown.end_s - shown.start_s)}%`;
  return { left: share(start_s - shown.start_s), right: share(shown.end_s - end_s) };
}

export function Playhead({ rehearsal, shown }: { rehearsal: Rehearsal; shown: Stretch }) {
  const timeS = useRehearsed(rehearsal, (state) => state.timeS);
  const { left } = placed({ start_s: timeS, end_s: timeS }, shown);
  return <div className={classes.playhead} style={{ left }} />;
}
