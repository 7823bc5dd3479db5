import { EmptyState, Pagination, Stack, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import type { UseQueryResult } from "@tanstack/react-query";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Navigate, useSearchParams } from "react-router";
import { hasStatus } from "../api/problem";
import { Loaded } from "./Loaded";
import { Rows } from "./Rows";

const PAGE_SIZE = 20;
const TYPING_PAUSE_MS = 200;

/** A list's search text and page. They live in the address, so that Back returns to them. */
export function useListing() {
  const [params, setParams] = useSearchParams();
  const q = params.get("q") ?? "";
  const page = Math.max(1, Math.floor(Number(params.get("page"))) || 1);
  /** A page's own parameters, such as its filters, stay. */
  const changed = (values: Record<string, string>) =>
    Object.entries({ ...Object.fromEntries(params), ...values }).filter(([, value]) => value);
  return {
    q,
    page,
    /** The API's paging parameters. */
    paging: { page, page_size: PAGE_SIZE },
    search: (text: string) =>
      setParams(changed({ q: text, page: "" }), { replace: true, preventScrollReset: true }),
    turnTo: (to: number) => setParams(changed({ page: String(to) })),
  };
}

export function SearchBox({ label }: { label: string }) {
  const { q, search } = useListing();
  const searchSoon = useDebouncedCallback(search, TYPING_PAUSE_MS);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={18} />}
      defaultValue={q}
      onChange={(event) => searchSoon(event.currentTarget.value.trim())}
    />
  );
}

interface Props<Item> {
  label: string;
  query: UseQueryResult<{ count: number; results: Item[] }>;
  /** What to say when there are no items and no search. */
  empty: string;
  children: (item: Item) => ReactNode;
}

/** One page of rows, and the way to the others. */
export function Listing<Item>({ label, query, empty, children }: Props<Item>) {
  const { t } = useTranslation();
  const { q, page, turnTo } = useListing();
  // The list has shrunk since this page's address was made.
  if (page > 1 && hasStatus(query.error, 404)) return <Navigate to="." replace />;
  return (
    <Loaded query={query}>
      {({ count, results }) => (
        <Stack>
          {results.length > 0 && <Rows label={label}>{results.map(children)}</Rows>}
          {count === 0 && (
            <EmptyState py="lg" description={q ? t("app.nothingFound", { q }) : empty} />
          )}
          <Pager pages={Math.ceil(count / PAGE_SIZE)} page={page} onTurn={turnTo} />
        </Stack>
      )}
    </Loaded>
  );
}

export function Pager(props: { pages: number; page: number; onTurn: (page: number) => void }) {
  const { t } = useTranslation();
  if (props.pages < 2) return null;
  return (
    <Pagination
      mx="auto"
      gap={4}
      total={props.pages}
      value={props.page}
      onChange={props.onTurn}
      getControlProps={(control) => ({
        "aria-label": t(control === "next" ? "app.nextPage" : "app.previousPage"),
      })}
    />
  );
}
