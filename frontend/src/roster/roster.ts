import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, bodyOf, multipart } from "../api/client";
import type { Schemas } from "../api/types";
import { at, changing, type Classroom } from "../classrooms/classes";

export type Preview = Schemas["RosterPreview"];
export type Entry = Schemas["RosterEntry"];
export type Admission = Entry["admission"];

/** What the teacher says about a file. The server finds whatever is left out. */
export type Choice = Omit<Schemas["RosterFileRequest"], "file">;

export interface Source {
  /** Tells one file from the next in the query cache. */
  key: number;
  file: File;
}

export const FIELDS = ["number", "name", "family_name", "given_name", "email"] as const;
export type Field = (typeof FIELDS)[number];

export const changesNothing = ({ admission }: Entry) =>
  admission === "already_in" || admission === "already_invited";

function request(classroom: Classroom, { file }: Source, choice: Choice) {
  return {
    params: at(classroom),
    body: { file, ...choice },
    bodySerializer: () => multipart({ file, ...choice, header_row: choice.header_row?.toString() }),
  };
}

export function usePreview(classroom: Classroom, source: Source, choice: Choice) {
  return useQuery({
    queryKey: ["roster", source.key, choice],
    queryFn: () =>
      bodyOf(api.POST("/api/classes/{id}/roster/preview", request(classroom, source, choice))),
    placeholderData: keepPreviousData,
    // Asking again would upload the whole file again.
    staleTime: Infinity,
    gcTime: 0,
  });
}

export async function importRoster(classroom: Classroom, source: Source, choice: Choice) {
  const call = api.POST("/api/classes/{id}/roster", request(classroom, source, choice));
  return (await changing(call)).students;
}

const RIVALS: Partial<Record<Field, Field[]>> = {
  name: ["family_name", "given_name"],
  family_name: ["name"],
  given_name: ["name"],
};

/** Every field's column once `field` has this one. A column holds one thing, and a name is whole or in two parts. */
export function withColumn(columns: Choice, field: Field, label: string): Choice {
  return Object.fromEntries(
    FIELDS.map((other) => {
      const held = columns[other] ?? "";
      const givesWay = label && (held === label || RIVALS[field]?.includes(other));
      return [other, other === field ? label : givesWay ? "" : held];
    }),
  );
}
