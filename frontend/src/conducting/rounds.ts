import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { at, changing } from "../classrooms/classes";

export type Rotation = Schemas["Rotation"];

export function useRotation(id: number) {
  return useQuery({
    queryKey: ["classes", id, "rounds"],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}/rounds", { params: at({ id }) })),
  });
}

export async function startRound(id: number, body: Schemas["NewConductingRoundRequest"]) {
  await changing(api.POST("/api/classes/{id}/rounds", { params: at({ id }), body }));
  refresh("assignments");
}

export async function deleteRound(id: number, number: number) {
  const params = { path: { id, number: String(number) } };
  await changing(api.DELETE("/api/classes/{id}/rounds/{number}", { params }));
  refresh("assignments");
}
