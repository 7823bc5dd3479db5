import { Button, EmptyState, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, Navigate, useSearchParams } from "react-router";
import { queryClient } from "../api/queryClient";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { Agreement } from "../assignments/Agreement";
import type { Scope } from "../assignments/assignments";
import { Desk } from "./Desk";
import { fetchQueue, merged, type Queued } from "./work";

/** `?assignment=ID`, `?classroom=ID` or neither chooses the queue, and `&work=ID` the place in it. */
export function MarkingPage() {
  const [params] = useSearchParams();
  const [assignment, classroom] = ["assignment", "classroom"].map(
    (name) => Number(params.get(name)) || undefined,
  );
  // Students may have submitted again by the next visit.
  useEffect(() => () => queryClient.removeQueries({ queryKey: ["marking"], type: "inactive" }), []);
  return <Queue key={`${assignment} ${classroom}`} scope={{ assignment, classroom }} />;
}

function Queue({ scope }: { scope: Scope }) {
  const { t } = useTranslation();
  const [params] = useSearchParams();
  const wanted = params.get("work");
  const [hasEnded, setEnded] = useState(false);
  const [beyond, setBeyond] = useState(0);
  const queryKey = ["marking", "queue", scope];
  const query = useQuery({
    queryKey,
    async queryFn() {
      const news = await fetchQueue(scope, wanted);
      setBeyond(news.beyond);
      return merged(queryClient.getQueryData<Queued[]>(queryKey) ?? [], news.queue);
    },
    gcTime: 0,
  });

  const search = (work: string) =>
    `?${new URLSearchParams({ ...Object.fromEntries(params), work })}`;
  const back = scope.assignment
    ? { to: `/assignments/${scope.assignment}`, label: t("marking.toAssignment") }
    : scope.classroom
      ? { to: `/classes/${scope.classroom}`, label: t("marking.toClass") }
      : { to: "/classes", label: t("marking.toClasses") };

  function end() {
    setEnded(true);
    void query.refetch();
  }

  return (
    <Loaded query={query}>
      {(queue) => {
        const waiting = queue.filter(({ stage }) => stage === "to_mark");
        const [first] = waiting;
        const place = queue.findIndex(({ id }) => id === wanted);
        if (!hasEnded && place >= 0)
          return <Desk {...{ queue, beyond, place, search, back }} onEnd={end} />;
        if (!hasEnded && first) return <Navigate to={search(first.id)} replace />;
        const onward = first ?? queue.at(-1);
        return (
          <Page title={t("marking.title")} back={back}>
            <EmptyState
              py="lg"
              description={
                first ? t("marking.left", { count: waiting.length + beyond }) : t("marking.done")
              }
            >
              <Group justify="center">
                {onward && (
                  <Button
                    component={Link}
                    to={search(onward.id)}
                    replace
                    variant={first ? "filled" : "default"}
                    onClick={() => setEnded(false)}
                  >
                    {t(first ? "marking.carryOn" : "marking.review")}
                  </Button>
                )}
                <Button component={Link} to={back.to} variant={first ? "default" : "filled"}>
                  {back.label}
                </Button>
                {(scope.assignment ?? scope.classroom) && (
                  <Button component={Link} to="/marking" variant="default">
                    {t("marking.everything")}
                  </Button>
                )}
              </Group>
            </EmptyState>
            <Agreement scope={scope} />
          </Page>
        );
      }}
    </Loaded>
  );
}
