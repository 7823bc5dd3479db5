import { queryOptions, useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { at } from "../classrooms/classes";
import { pollWhileWorking } from "../jobs/state";

export function singersQuery(id: number) {
  return queryOptions({
    queryKey: ["classes", id, "voices"],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}/voices", { params: at({ id }) })),
    enabled: id > 0,
  });
}

export async function placeSingers(id: number, singers: Schemas["PlacingRequest"][]) {
  const call = api.POST("/api/classes/{id}/voices", { params: at({ id }), body: { singers } });
  queryClient.setQueryData(singersQuery(id).queryKey, await bodyOf(call));
  refresh("assignments");
}

export const ownRangeQuery = queryOptions({
  queryKey: ["range"],
  queryFn: () => bodyOf(api.GET("/api/me/range")),
});

export async function findRange(body: Schemas["SweepsRequest"]) {
  const found = await bodyOf(api.PUT("/api/me/range", { body }));
  queryClient.setQueryData(ownRangeQuery.queryKey, found);
}

export function useLines(id: number) {
  return useQuery({
    queryKey: ["version", id, "voices"],
    queryFn: () => bodyOf(api.GET("/api/versions/{id}/voices", { params: at({ id }) })),
    staleTime: Infinity,
  });
}

export function useWords({ id, part, line }: Schemas["Homework"]) {
  return useQuery({
    queryKey: ["homework", id, "words", part, line],
    queryFn: () => bodyOf(api.GET("/api/choir-work/{id}/words", { params: at({ id }) })),
  });
}

export function useSections(id: number) {
  return useQuery({
    queryKey: ["assignments", id, "sections"],
    queryFn: () => bodyOf(api.GET("/api/choir-work/{id}/sections", { params: at({ id }) })),
  });
}

export function mixQuery(id: number) {
  return queryOptions({
    queryKey: ["assignments", id, "mix"],
    queryFn: () => bodyOf(api.GET("/api/choir-work/{id}/mix", { params: at({ id }) })),
    refetchInterval: ({ state }) => pollWhileWorking([state.data?.mix?.job]),
  });
}

export async function startMix(id: number) {
  const started = await bodyOf(api.POST("/api/choir-work/{id}/mix", { params: at({ id }) }));
  queryClient.setQueryData(mixQuery(id).queryKey, started);
}
