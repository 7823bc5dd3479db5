import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { hasEnded } from "../jobs/state";

export type Take = Schemas["Take"];

export const isSettled = ({ job }: Pick<Take, "job">) => !job || hasEnded(job);

/** A take whose assessment has ended. The server holds each request until then. */
export function assessedTakeQuery(id: string) {
  const params = { path: { id }, query: { wait: true } };
  return queryOptions({
    queryKey: ["take", id],
    async queryFn({ signal }) {
      for (;;) {
        const take = await bodyOf(api.GET("/api/takes/{id}", { params, signal }));
        if (isSettled(take)) return take;
      }
    },
  });
}
