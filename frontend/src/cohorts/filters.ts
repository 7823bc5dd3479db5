import { useSearchParams } from "react-router";
import type { operations } from "../api/schema";

export type Query = NonNullable<operations["cohorts_dashboard_retrieve"]["parameters"]["query"]>;
export type Kind = NonNullable<Query["kind"]>;

/** From the whole school down. */
export const LEVELS = ["term", "teacher", "classroom", "student"] as const;
const NAMES = [...LEVELS, "kind", "past"] as const;
export type Filters = Partial<Record<(typeof NAMES)[number], string>>;

/** They live in the address under the API's own names, so a view can be sent to a colleague and Back climbs out. */
export function useFilters() {
  const [params] = useSearchParams();
  const chosen = NAMES.filter((name) => params.get(name));
  const filters: Filters = Object.fromEntries(chosen.map((name) => [name, params.get(name)]));
  const linkTo = (changes: Filters) => {
    const kept = Object.entries({ ...filters, ...changes }).filter(([, value]) => value);
    return `/studies?${new URLSearchParams(kept)}`;
  };
  return { filters, query: filters as Query, linkTo };
}

/** Empties the levels from this place down. */
export function clearedFrom(place: number): Filters {
  return Object.fromEntries(LEVELS.slice(place).map((level) => [level, ""]));
}
