import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";

export type Piece = Schemas["PieceDetail"];

/** What the editor opens with. Without a `piece`, saving makes a new one. */
export interface Opened {
  text: string;
  piece?: Piece;
}

export async function openPiece(id: number): Promise<Opened> {
  const piece = await bodyOf(api.GET("/api/pieces/{id}", { params: { path: { id } } }));
  const { text } = await openCopy(Number(piece.versions[0]?.id));
  return { text, piece };
}

export async function openCopy(id: number): Promise<Opened> {
  const params = { path: { id, suffix: "jps" } } as const;
  const file = api.GET("/api/versions/{id}/file/{suffix}", { params, parseAs: "text" });
  return { text: (await bodyOf(file)).replace(/\r\n?/g, "\n") };
}

// The client's types turn pairs into lists.
export const previewOf = (jianpu: string) =>
  bodyOf(api.POST("/api/previews/sheet", { body: { jianpu } })) as Promise<Schemas["Preview"]>;

export function musicXmlOf(jianpu: string): Promise<string> {
  const request = { params: { path: { suffix: "musicxml" } }, body: { jianpu } } as const;
  return bodyOf(api.POST("/api/previews/file/{suffix}", { ...request, parseAs: "text" }));
}

export async function splitPart(body: { jianpu: string; part: number }): Promise<string> {
  return (await bodyOf(api.POST("/api/previews/split", { body }))).jianpu;
}

export function usePlaybackOf(jianpu?: string) {
  return useQuery({
    queryKey: ["typed playback", jianpu],
    queryFn: jianpu
      ? ({ signal }) => bodyOf(api.POST("/api/previews/playback", { body: { jianpu }, signal }))
      : skipToken,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    staleTime: Infinity,
    gcTime: 0,
  });
}

/** The next version of a piece, or a new private piece. */
export async function saveText(jianpu: string, onto?: { id: number; version: number }) {
  const piece = await bodyOf(
    onto
      ? api.POST("/api/pieces/{id}/versions", {
          params: { path: { id: onto.id } },
          body: { jianpu, based_on: onto.version },
        })
      : api.POST("/api/pieces", { body: { jianpu, shared: false } }),
  );
  queryClient.setQueryData(["piece", piece.id], piece);
  refresh("pieces");
  return piece;
}
