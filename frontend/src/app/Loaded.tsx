import { Button, Center, Loader } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { hasStatus } from "../api/problem";
import { NotFoundPage } from "./ErrorPages";
import { ProblemAlert } from "./ProblemAlert";

export function Waiting() {
  const { t } = useTranslation();
  return (
    <Center py={64} role="status" aria-label={t("app.loading")}>
      <Loader type="dots" />
    </Center>
  );
}

interface Props<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's data, or why there is none yet. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  const { t } = useTranslation();
  if (hasStatus(query.error, 404)) return <NotFoundPage />;
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Waiting />;
  return (
    <ProblemAlert problem={query.error}>
      <Button variant="default" onClick={() => query.refetch()}>
        {t("app.tryAgain")}
      </Button>
    </ProblemAlert>
  );
}
