import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Panel } from "../app/Panel";
import { Bars } from "../charts/Bars";
import { formatShare } from "../i18n/format";
import { Export } from "./Export";
import { useNames } from "./names";

export function Grades({ bands }: { bands: Schemas["GradeBand"][] }) {
  const { t } = useTranslation();
  const { number } = useNames();
  const title = t("cohorts.grades.title");
  const total = bands.reduce((sum, { grades }) => sum + grades, 0);
  const bars = bands.map(({ lowest, grades }, place) => {
    const next = bands[place + 1];
    return {
      label: `${lowest}–${next ? next.lowest - 1 : 100}`,
      value: grades,
      text: `${number(grades)} · ${formatShare(grades / total)}`,
    };
  });
  const reached = bars.slice(bars.findIndex(({ value }) => value > 0)).reverse();
  return (
    <Panel title={title} lead={t("gradebook.rule")}>
      {total ? (
        <>
          <Bars bars={reached} />
          <Export table="bands" name={title} />
        </>
      ) : (
        <Text>{t("cohorts.grades.none")}</Text>
      )}
    </Panel>
  );
}
