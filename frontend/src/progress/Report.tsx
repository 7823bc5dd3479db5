import { SimpleGrid, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Panel } from "../app/Panel";
import { Row, Rows } from "../app/Rows";
import { Bars } from "../charts/Bars";
import { Figure } from "../charts/Figure";
import { Trend } from "../charts/Trend";
import { Grade } from "../gradebook/Grade";
import { formatClock, formatDay, formatMoment } from "../i18n/format";
import { Skills } from "./Skills";

interface Props {
  progress: Schemas["Progress"];
  /** Whether the reader is the student. */
  own: boolean;
  pathOf: (entry: Schemas["ProgressEntry"]) => string;
}

export function Report({ progress, own, pathOf }: Props) {
  const { t, i18n } = useTranslation();
  const { entries, average, missing, recorded_s, weeks } = progress;
  const grades = entries.flatMap(({ cell: { grade, automatic } }) =>
    grade === null ? [] : { value: grade, hollow: automatic },
  );
  return (
    <>
      <SimpleGrid cols={3} spacing="xs">
        <Figure label={t("gradebook.average")} value={average ?? "–"} />
        <Figure label={t("gradebook.status.missing")} value={missing} />
        <Figure label={t("progress.practiceTime")} value={formatClock(recorded_s)} />
      </SimpleGrid>
      <Panel title={t("progress.grades")} lead={grades.length > 1 ? t("progress.gradeScale") : ""}>
        {grades.length > 1 && <Trend points={grades} height={140} rules={[0, 25, 50, 75, 100]} />}
        <Rows label={t("progress.grades")}>
          {entries.map((entry) => (
            <Row
              key={entry.assignment}
              title={entry.title}
              to={pathOf(entry)}
              detail={[
                own && entry.classroom,
                entry.due_at && formatMoment(entry.due_at, i18n.language),
              ]
                .filter(Boolean)
                .join(" · ")}
              after={<Grade cell={entry.cell} t={t} />}
            />
          ))}
        </Rows>
        <Text size="sm" c="dimmed">
          {t("gradebook.rule")}
        </Text>
      </Panel>
      <Skills entries={entries} />
      <Skills entries={entries} watched />
      <Panel
        title={t("progress.byWeek")}
        lead={t(own ? "progress.ownPractice" : "progress.theirPractice")}
      >
        {weeks.length ? <Weeks weeks={weeks} /> : <Text>{t("progress.noPractice")}</Text>}
      </Panel>
    </>
  );
}

function Weeks({ weeks }: { weeks: Schemas["PracticeWeek"][] }) {
  const { t, i18n } = useTranslation();
  const bars = weeks.map(({ starts_on, recorded_s }) => ({
    label: t("progress.weekOf", { day: formatDay(starts_on, i18n.language) }),
    value: recorded_s,
    text: formatClock(recorded_s),
  }));
  return <Bars bars={bars} />;
}
