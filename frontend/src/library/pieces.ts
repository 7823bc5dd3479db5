import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import { useListing } from "../app/Listing";
import { currentLanguage } from "../i18n/language";
import { useFilters, type PieceQuery } from "./filters";

export function findPieces(asked: PieceQuery, signal?: AbortSignal) {
  const query = { ...asked, language: currentLanguage() };
  return bodyOf(api.GET("/api/pieces", { params: { query }, signal }));
}

export function usePieces() {
  const { q, paging } = useListing();
  const query = { q, ...paging, ...useFilters().query };
  return useQuery({
    queryKey: ["pieces", query, currentLanguage()],
    queryFn: ({ signal }) => findPieces(query, signal),
    placeholderData: keepPreviousData,
  });
}

export function usePiece(id: number) {
  return useQuery({
    queryKey: ["piece", id],
    queryFn: () => bodyOf(api.GET("/api/pieces/{id}", { params: { path: { id } } })),
  });
}

export async function deletePiece(id: number): Promise<void> {
  await api.DELETE("/api/pieces/{id}", { params: { path: { id } } });
  refresh("pieces");
}
