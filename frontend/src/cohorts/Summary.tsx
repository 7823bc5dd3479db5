import { SimpleGrid } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Figure } from "../charts/Figure";
import { formatShare } from "../i18n/format";
import { practiceEach, useNames } from "./names";

export function Summary({ tally }: { tally: Schemas["CohortTally"] }) {
  const { t } = useTranslation();
  const { duration, number } = useNames();
  const { students, assigned, taking_part, practice_s, done, late, missing } = tally;
  const several = students > 1;
  return (
    <SimpleGrid cols={{ base: 2, sm: 3 }} spacing="xs" verticalSpacing="xs">
      {several ? (
        <Figure
          label={t("cohorts.figure.taking_part")}
          value={formatShare(assigned ? taking_part / assigned : null)}
          detail={t("cohorts.ofStudents", { some: taking_part, count: assigned })}
        />
      ) : (
        <Figure label={t("cohorts.weeks.takes")} value={number(tally.takes)} />
      )}
      <Figure
        label={t("progress.practiceTime")}
        value={duration(practice_s)}
        detail={several && t("cohorts.each", { time: duration(practiceEach(tally)) })}
      />
      <Figure
        label={t("cohorts.figure.completion")}
        value={formatShare(tally.completion)}
        detail={t("cohorts.doneOf", { done: number(done), all: number(done + missing) })}
      />
      <Figure
        label={t("cohorts.figure.missing")}
        value={number(missing)}
        detail={t("cohorts.andLate", { late: number(late) })}
      />
      <Figure
        label={t("cohorts.figure.average")}
        value={tally.average ?? "–"}
        detail={t("cohorts.outOf")}
      />
      <Figure
        label={t("cohorts.figure.searches")}
        value={number(tally.searches)}
        detail={several && t("cohorts.byStudents", { count: tally.searchers })}
      />
    </SimpleGrid>
  );
}
