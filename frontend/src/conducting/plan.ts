import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { at } from "../classrooms/classes";

export type Plan = Schemas["ConductingPlan"];
export type Beat = Schemas["ConductedBeat"];

/** What a conducting assignment asks for. The server assesses by the same. */
export function planQuery(id: number) {
  return queryOptions({
    queryKey: ["homework", id, "beats"],
    queryFn: () => bodyOf(api.GET("/api/assignments/{id}/beats", { params: at({ id }) })),
    refetchOnWindowFocus: false,
  });
}
