import { queryOptions } from "@tanstack/react-query";
import { changesTo } from "../api/changes";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { at } from "../classrooms/classes";

export type Study = Schemas["Study"];
export type Tracking = Schemas["Tracking"];
export type Tracked = Schemas["TrackedStudent"];

export const STUDIES = "studies";
export const LIST_PATH = "/studies/experiments";
export const pageOf = ({ id }: { id: number }) => `${LIST_PATH}/${id}`;

/** In order. */
export const STEPS = [
  "design",
  "consent",
  "pre_test",
  "allocation",
  "practice",
  "post_test",
  "scoring",
  "ended",
] as const;
export type Step = (typeof STEPS)[number];

export const isOver = ({ phase }: Pick<Study, "phase">) =>
  phase === "ended" || phase === "abandoned";

export const studyQuery = (id: number) =>
  queryOptions({
    queryKey: [STUDIES, id],
    queryFn: () => bodyOf(api.GET("/api/studies/{id}", { params: at({ id }) })),
  });

/** Often enough to watch a room consent or hand in. */
const REFRESH_MS = 10_000;

export const trackingQuery = (study: Study) =>
  queryOptions({
    queryKey: [STUDIES, study.id, "tracking"],
    queryFn: () => bodyOf(api.GET("/api/studies/{id}/tracking", { params: at(study) })),
    refetchInterval: !isOver(study) && REFRESH_MS,
  });

export const changingStudy = changesTo(STUDIES);
