import { Text } from "@mantine/core";
import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import type { Schemas } from "../api/types";
import { Panel } from "../app/Panel";
import { Row, Rows } from "../app/Rows";
import { usePaged } from "../app/usePaged";
import { Export } from "./Export";
import { useFilters } from "./filters";

type Student = Schemas["FallingBehind"];

const STUDENTS_PER_PAGE = 8;

function reasonsOf({ missing, low_average, fall, idle_days }: Student, t: TFunction): string[] {
  return [
    missing !== null && t("cohorts.behind.missing", { missing }),
    low_average !== null && t("cohorts.behind.low", { average: low_average }),
    fall !== null && t("cohorts.behind.fall", { ...fall }),
    idle_days !== null && t("cohorts.behind.idle", { days: idle_days }),
  ].filter((reason) => reason !== false);
}

export function Behind({ students }: { students: Student[] }) {
  const { t } = useTranslation();
  const { linkTo } = useFilters();
  const { shown, pager } = usePaged(students, STUDENTS_PER_PAGE);
  const title = t("cohorts.behind.title");
  if (students.length === 0)
    return (
      <Panel title={title} lead={t("cohorts.behind.rule")}>
        <Text>{t("cohorts.behind.nobody")}</Text>
      </Panel>
    );
  return (
    <Panel title={`${title} · ${students.length}`} lead={t("cohorts.behind.rule")}>
      <Rows label={title}>
        {shown.map((each) => (
          <Row
            key={`${each.classroom} ${each.student}`}
            title={nameOf(each)}
            to={linkTo({ classroom: String(each.classroom), student: String(each.student) })}
            detail={
              <>
                {each.class_name}
                {reasonsOf(each, t).map((reason) => (
                  <Text key={reason} size="sm" c="var(--mantine-color-text)">
                    {reason}
                  </Text>
                ))}
              </>
            }
          />
        ))}
      </Rows>
      {pager}
      <Export table="behind" name={title} />
    </Panel>
  );
}
