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

/** The choice that gives `field` this column. A column holds one thing, and a name is whole or in two parts. */
export function withColumn(preview: Preview, field: Field, label: string): Choice {
  const rivals: Partial<Record<Field, Field[]>> = {
    name: ["family_name", "given_name"],
    family_name: ["name"],
    given_name: ["name"],
  };
  const columns = FIELDS.map((other) => {
    const held = preview.columns[other] ?? "";
    const givesWay = label && (held === label || rivals[field]?.includes(other));
    return [other, other === field ? label : givesWay ? "" : held];
  });
  return {
    sheet: preview.sheets_read[0] || undefined,
    header_row: preview.header_row,
    ...Object.fromEntries(columns),
  };
}
