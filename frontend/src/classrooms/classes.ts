import { useQuery } from "@tanstack/react-query";
import { useOutletContext } from "react-router";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";

export type Classroom = Schemas["Classroom"];
export type Term = Schemas["Term"];
export type Member = Schemas["Member"];
export type ClassGroup = Schemas["ClassGroup"];

/** The parameters of a route that takes one id. */
export const at = <Id>({ id }: { id: Id }) => ({ path: { id } });

/** Waits for a change, and then for everything on the page about classes to show it. */
export async function changing<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  const body = await bodyOf(call);
  await queryClient.invalidateQueries({ queryKey: ["classes"] });
  return body;
}

/** Those that the user teaches or is in, latest term first. An administrator gets them all. */
export function useClasses() {
  return useQuery({ queryKey: ["classes"], queryFn: () => bodyOf(api.GET("/api/classes")) });
}

export function useClass(id: number) {
  return useQuery({
    queryKey: ["classes", id],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}", { params: at({ id }) })),
  });
}

/** The class whose tab this is. */
export const useClassroom = () => useOutletContext<Classroom>();

/** Present and past students; `standing` tells which. */
export function useMembers(id: number) {
  return useQuery({
    queryKey: ["classes", id, "students"],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}/students", { params: at({ id }) })),
  });
}

export function useGroups(id: number) {
  return useQuery({
    queryKey: ["classes", id, "groups"],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}/groups", { params: at({ id }) })),
  });
}

export function useTerms() {
  return useQuery({ queryKey: ["classes", "terms"], queryFn: () => bodyOf(api.GET("/api/terms")) });
}

export const teachersOf = ({ teachers }: Pick<Classroom, "teachers">) =>
  teachers.map(({ name }) => name).join(" · ");
