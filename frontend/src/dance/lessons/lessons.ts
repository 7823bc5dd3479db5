import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { changesTo } from "../../api/changes";
import { api, bodyOf } from "../../api/client";
import type { Job, Schemas } from "../../api/types";
import { at } from "../../classrooms/classes";
import { pollWhileWorking } from "../../jobs/state";

export type Lesson = Schemas["LessonDetail"];
export type Segment = Schemas["LessonSegment"];
export type Sound = Segment["label"];

export const changing = changesTo("lessons");

const jobsOf = (rows: { job: Job }[] = []) => rows.map(({ job }) => job);

export function useLessons(query: { page: number; page_size: number }) {
  return useQuery({
    queryKey: ["lessons", query],
    queryFn: () => bodyOf(api.GET("/api/lessons", { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state: { data } }) => pollWhileWorking(jobsOf(data?.results)),
  });
}

export function useLesson(id: string) {
  return useQuery({
    queryKey: ["lessons", id],
    queryFn: () => bodyOf(api.GET("/api/lessons/{id}", { params: at({ id }) })),
    refetchInterval: ({ state: { data } }) =>
      pollWhileWorking(jobsOf(data && [data, ...data.cuts])),
  });
}
