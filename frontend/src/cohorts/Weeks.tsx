import { SimpleGrid, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Panel } from "../app/Panel";
import { Columns } from "../charts/Columns";
import { Numbers } from "../charts/Numbers";
import { thinned } from "../charts/scale";
import { formatDay, formatShortDay } from "../i18n/format";
import { Export } from "./Export";
import { inMinutes, useNames } from "./names";

const SERIES = ["practising", "minutes", "takes", "searches"] as const;
/** As many dates as fit under a chart on a phone. */
const DATES_SHOWN = 4;

export function Weeks(props: { weeks: Schemas["CohortWeek"][] }) {
  const { t, i18n } = useTranslation();
  const { number } = useNames();
  const title = t("cohorts.weeks.title");
  const weeks = props.weeks.map((week) => ({ ...week, minutes: inMinutes(week.practice_s) }));
  const dates = weeks.map(({ starts_on }) => formatShortDay(starts_on, i18n.language));
  if (weeks.length === 0)
    return (
      <Panel title={title}>
        <Text>{t("progress.noPractice")}</Text>
      </Panel>
    );
  return (
    <Panel title={title} lead={t("cohorts.weeks.rule")}>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {SERIES.map((name) => (
          <div key={name}>
            <Text size="sm" fw={600} mb={6}>
              {t(`cohorts.weeks.${name}`)}
            </Text>
            <Columns
              values={weeks.map((week) => week[name])}
              labels={thinned(dates, DATES_SHOWN)}
            />
          </div>
        ))}
      </SimpleGrid>
      <Numbers
        label={title}
        head={[t("cohorts.weeks.week"), ...SERIES.map((name) => t(`cohorts.weeks.${name}`))]}
        rows={weeks.map((week) => [
          formatDay(week.starts_on, i18n.language),
          ...SERIES.map((name) => number(week[name], 1)),
        ])}
      />
      <Export table="weeks" name={title} />
    </Panel>
  );
}
