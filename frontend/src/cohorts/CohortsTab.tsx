import { Button, EmptyState, Stack } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import { Behind } from "./Behind";
import { FilterBar } from "./FilterBar";
import { useFilters } from "./filters";
import { Grades } from "./Grades";
import { Indicators } from "./Indicators";
import { Parts } from "./Parts";
import { Summary } from "./Summary";
import { Trail } from "./Trail";
import { Weeks } from "./Weeks";

export function CohortsTab() {
  const { t } = useTranslation();
  const { query } = useFilters();
  const choices = useQuery({
    queryKey: ["cohorts", "choices"],
    queryFn: () => bodyOf(api.GET("/api/cohorts/choices")),
  });
  const dashboard = useQuery({
    queryKey: ["cohorts", "dashboard", query],
    queryFn: () => bodyOf(api.GET("/api/cohorts/dashboard", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={choices}>
      {(choices) =>
        choices.classroom.length === 0 ? (
          <Empty why={t("cohorts.noClasses")} to="/classes" step={t("cohorts.toClasses")} />
        ) : (
          <Stack aria-busy={dashboard.isPlaceholderData}>
            <FilterBar choices={choices} />
            <Trail choices={choices} students={dashboard.data?.parts.student ?? []} />
            <Loaded query={dashboard}>{(found) => <Dashboard {...found} />}</Loaded>
          </Stack>
        )
      }
    </Loaded>
  );
}

function Dashboard({ tally, parts, weeks, bands, behind }: Schemas["CohortDashboard"]) {
  const { t } = useTranslation();
  const { filters } = useFilters();
  if (tally.students === 0)
    return Object.keys(filters).length ? (
      <Empty why={t("cohorts.nobody")} to="/studies" step={t("cohorts.showAll")} />
    ) : (
      <Empty why={t("gradebook.noStudents")} to="/classes" step={t("cohorts.toClasses")} />
    );
  const view = JSON.stringify(filters); // Another view starts on its own first page.
  return (
    <>
      <Summary tally={tally} />
      <Parts key={`parts ${view}`} parts={parts} />
      <Behind key={`behind ${view}`} students={behind} />
      <Weeks weeks={weeks} />
      <Grades bands={bands} />
      <Indicators kinds={parts.kind} />
    </>
  );
}

function Empty({ why, to, step }: { why: string; to: string; step: string }) {
  return (
    <EmptyState py="lg" description={why}>
      <Button component={Link} to={to}>
        {step}
      </Button>
    </EmptyState>
  );
}
