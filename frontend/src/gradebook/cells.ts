import type { TFunction } from "i18next";
import type { Schemas } from "../api/types";

export type Cell = Schemas["Cell"];

/** Where a teacher goes from a cell. Nothing can be marked until there is work. */
export function pathOf({ work }: Cell, assignment: number): string {
  return work ? `/marking?assignment=${assignment}&work=${work}` : `/assignments/${assignment}`;
}

/** All that a cell shows, in words. */
export function describe({ status, grade, automatic, late }: Cell, t: TFunction): string {
  return [
    grade !== null && `${t(automatic ? "gradebook.automatic" : "gradebook.byTeacher")} ${grade}`,
    status !== "marked" && t(`gradebook.status.${status}`),
    late && t("gradebook.late"),
  ]
    .filter(Boolean)
    .join(", ");
}
