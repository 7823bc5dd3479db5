import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import { api, bodyOf } from "../../api/client";
import type { operations } from "../../api/schema";
import { isAnalysing, PROGRESS_INTERVAL_MS } from "../tracks";

type Query = NonNullable<operations["tracks_list"]["parameters"]["query"]>;

export const PAGE_SIZE = 30;
export const FILTERS = [
  ...(["style", "metre", "tag", "sections"] as const),
  ...(["slowest_bpm", "fastest_bpm", "shortest_s", "longest_s"] as const),
];

/** The table's search, filters, order and page. They live in the address under the API's own names. */
export function useTableQuery() {
  const [params, setParams] = useSearchParams();
  const query: Query = Object.fromEntries(params);
  return {
    query,
    filterCount: FILTERS.filter((name) => params.get(name)).length,
    choose(values: { [Name in keyof Query]: string }) {
      const entries = Object.entries({ ...(query as object), page: "", ...values });
      setParams(
        entries.filter(([, value]) => value),
        { preventScrollReset: true, replace: true },
      );
    },
  };
}

export function useTracks(asked: Query) {
  const query = { ...asked, page_size: PAGE_SIZE };
  return useQuery({
    queryKey: ["tracks", query],
    queryFn: ({ signal }) => bodyOf(api.GET("/api/tracks", { params: { query }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data?.results.some(isAnalysing) && PROGRESS_INTERVAL_MS,
  });
}
