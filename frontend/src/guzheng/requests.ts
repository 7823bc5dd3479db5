import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import type { paths } from "../api/schema";
import type { Schemas } from "../api/types";
import { GUZHENG_COURSE } from "../library/naming";

export type DrillQuery = NonNullable<paths["/api/guzheng/drill"]["get"]["parameters"]["query"]>;

export function useCourse() {
  const query = { collection: GUZHENG_COURSE, page_size: 100 };
  return useQuery({
    queryKey: ["pieces", query],
    queryFn: () => bodyOf(api.GET("/api/pieces", { params: { query } })),
  });
}

export function useDrill(asked: DrillQuery) {
  const query = { ...asked, language: useTranslation().i18n.language as DrillQuery["language"] };
  return useQuery({
    queryKey: ["drill", query],
    // The client's types turn pairs into lists.
    queryFn: () =>
      bodyOf(api.GET("/api/guzheng/drill", { params: { query } })) as Promise<Schemas["Drill"]>,
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

export function useTunings() {
  return useQuery({
    queryKey: ["tunings"],
    queryFn: async () => (await bodyOf(api.GET("/api/guzheng/strings"))).tunings,
    staleTime: Infinity,
  });
}
