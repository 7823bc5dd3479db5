import { useSearchParams } from "react-router";
import type { operations } from "../api/schema";

export type PieceQuery = NonNullable<operations["pieces_list"]["parameters"]["query"]>;

export const FACETS = ["collection", "scoring", "key", "metre"] as const;
const NAMES = ["mine", ...FACETS, "order"] as const;
export type FilterName = (typeof NAMES)[number];

/** The library's filters and order. They live in the address under the API's own names. */
export function useFilters() {
  const [params, setParams] = useSearchParams();
  const chosen = NAMES.filter((name) => params.get(name));

  function choose(values: Partial<Record<FilterName, string>>) {
    const next = Object.entries({ ...Object.fromEntries(params), ...values, page: "" });
    const kept = next.filter(([, value]) => value);
    setParams(kept, { replace: true, preventScrollReset: true });
  }

  return {
    query: Object.fromEntries(chosen.map((name) => [name, params.get(name)])) as PieceQuery,
    /** How many of them leave pieces out. */
    count: chosen.filter((name) => name !== "order").length,
    valueOf: (name: FilterName) => params.get(name) ?? "",
    choose,
    clear: () => choose(Object.fromEntries(["mine", ...FACETS].map((name) => [name, ""]))),
  };
}
