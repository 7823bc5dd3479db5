import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { queryClient } from "../api/queryClient";
import { playbackQuery, sheetQuery } from "../library/versions";
import type { Sheet } from "../notation/sheet";
import type { NoteStyle } from "../notation/view";
import type { Playback } from "../player/timeline";
import { cutTo, lineStyles } from "./passage";
import { fetchPassage } from "./requests";
import type { Homework } from "./standing";

export interface Music {
  version: number;
  sheet: Sheet;
  passage: Playback;
  /** Only when one line of a part was set. */
  ownLine?: Record<string, NoteStyle>;
}

/** What is to be read and heard, or null for homework that has no piece. */
export function useMusic({ id, version, part, line, other_hand, first_bar, last_bar }: Homework) {
  const otherLines = useTranslation().t("homework.otherLines");
  const terms = { part, line, other_hand, first_bar, last_bar };
  return useQuery({
    queryKey: ["music", id, version?.id, terms, otherLines],
    async queryFn(): Promise<Music | null> {
      if (!version) return null;
      const [sheet, playback, { notes }] = await Promise.all([
        queryClient.fetchQuery(sheetQuery(version.id)),
        queryClient.fetchQuery(playbackQuery(version.id)),
        fetchPassage(id),
      ]);
      return {
        version: version.id,
        sheet,
        passage: cutTo(playback, notes, terms, otherLines),
        ownLine: line === null ? undefined : lineStyles(playback, notes),
      };
    },
    staleTime: Infinity,
  });
}
