import { TableDownload } from "../app/TableDownload";
import type { operations } from "../api/schema";
import { useFilters } from "./filters";

type Table = NonNullable<
  operations["cohorts_dashboard_file_retrieve"]["parameters"]["query"]
>["table"];

/** One of the dashboard's tables, whole, under the page's filters. */
export function Export({ table, name }: { table: Table; name: string }) {
  const { filters } = useFilters();
  return <TableDownload path="/api/cohorts/dashboard" query={{ ...filters, table }} name={name} />;
}
