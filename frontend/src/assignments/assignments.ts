import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { queryClient, refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { useListing } from "../app/Listing";
import { at } from "../classrooms/classes";

export type Assignment = Schemas["Assignment"];
export type Standing = Schemas["Standing"];
export type Terms = Schemas["NewAssignmentRequest"];
/** An assignment, a class or, with neither, all that the user teaches. */
export type Scope = { assignment?: number; classroom?: number };

export function useAssignments(classroom: number) {
  const query = { classroom, ...useListing().paging };
  return useQuery({
    queryKey: ["assignments", query],
    queryFn: () => bodyOf(api.GET("/api/assignments", { params: { query } })),
    placeholderData: keepPreviousData,
  });
}

export function assignmentQuery(id: number) {
  return queryOptions({
    queryKey: ["assignments", id],
    queryFn: () => bodyOf(api.GET("/api/assignments/{id}", { params: at({ id }) })),
  });
}

export function useStandings(id: number) {
  return useQuery({
    queryKey: ["assignments", id, "students"],
    queryFn: () => bodyOf(api.GET("/api/assignments/{id}/students", { params: at({ id }) })),
  });
}

/** In all the classes that the user teaches. */
export function useCountToMark() {
  const query = { stage: "to_mark", page_size: 1 } as const;
  return useQuery({
    queryKey: ["assignments", "toMark"],
    queryFn: async () => (await bodyOf(api.GET("/api/work", { params: { query } }))).count,
  });
}

export function useAgreement(query: Scope) {
  return useQuery({
    queryKey: ["assignments", "agreement", query],
    queryFn: () => bodyOf(api.GET("/api/work/agreement", { params: { query } })),
  });
}

export function partsQuery(version: number) {
  return queryOptions({
    queryKey: ["version", version, "parts"],
    queryFn: () => bodyOf(api.GET("/api/assignments/parts", { params: { query: { version } } })),
    staleTime: Infinity,
  });
}

async function keep(call: Promise<{ data?: Assignment }>): Promise<Assignment> {
  const assignment = await bodyOf(call);
  refresh("assignments");
  queryClient.setQueryData(assignmentQuery(assignment.id).queryKey, assignment);
  return assignment;
}

export const createAssignment = (body: Terms) => keep(api.POST("/api/assignments", { body }));

export const changeAssignment = (assignment: Assignment, body: Partial<Terms>) =>
  keep(api.PATCH("/api/assignments/{id}", { params: at(assignment), body }));

export const copyAssignment = (assignment: Assignment, classroom: number) =>
  keep(api.POST("/api/assignments/{id}/copy", { params: at(assignment), body: { classroom } }));

export async function deleteAssignment(assignment: Assignment, withWork: boolean): Promise<void> {
  const params = { ...at(assignment), query: { with_work: withWork } };
  await api.DELETE("/api/assignments/{id}", { params });
  await queryClient.invalidateQueries({ queryKey: ["assignments"], refetchType: "none" });
}

/** Takes back a teacher's upload, with any mark given for it. */
export async function withdrawTake(id: string): Promise<void> {
  await api.DELETE("/api/takes/{id}", { params: { path: { id } } });
  refresh("assignments");
}
