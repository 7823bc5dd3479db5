import { TableDownload } from "../app/TableDownload";
import type { operations } from "../api/schema";
import { KIND_NAMES } from "../assignments/kinds";
import { useFilters } from "./filters";
import { useNames } from "./names";

type Table = NonNullable<
  operations["cohorts_dashboard_file_retrieve"]["parameters"]["query"]
>["table"];

/** One of the dashboard's tables, whole, under the page's filters. */
export function Export({ table, name }: { table: Table; name: string }) {
  const { filters } = useFilters();
  const { kind } = useNames();
  const names = table === "kind" ? KIND_NAMES.map((code) => `${code}:${kind(code)}`) : [];
  const query = { ...filters, table, names };
  return <TableDownload path="/api/cohorts/dashboard" query={query} name={name} />;
}
