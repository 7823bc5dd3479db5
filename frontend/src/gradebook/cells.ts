import type { Schemas } from "../api/types";

export type Cell = Schemas["Cell"];

/** Where a teacher goes from a cell. Nothing can be marked until there is work. */
export function pathOf({ work }: Cell, assignment: number): string {
  return work ? `/marking?assignment=${assignment}&work=${work}` : `/assignments/${assignment}`;
}
