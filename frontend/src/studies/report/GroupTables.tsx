/** Tables with a column for each group. */

import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { NumberTable } from "../../charts/Numbers";
import { formatShare } from "../../i18n/format";
import { fixed, meanAndSd } from "./figures";

type Arm = Schemas["ArmReport"];

export function BaselineTable({ report: { arms, primary } }: { report: Schemas["StudyReport"] }) {
  const { t } = useTranslation();
  // A group that nobody is left in has no summary.
  const summaries = arms.map(({ name }) => primary.groups.find(({ group }) => group === name));
  const scores = (cell: (group: Schemas["GroupSummary"]) => string | number | null) =>
    summaries.map((group) => group && cell(group));
  const rows = {
    classes: scores(({ classes }) => classes),
    tookPre: scores(({ baseline }) => baseline.n),
    baseline: scores(({ baseline }) => meanAndSd(baseline)),
    analysed: scores(({ analysed }) => analysed),
    pre: scores(({ pre }) => meanAndSd(pre)),
    post: scores(({ post }) => meanAndSd(post)),
    adjusted: arms.map(({ name }) => fixed(primary.adjusted_means?.[name])),
    takes: arms.map(({ takes }) => fixed(takes, 1)),
    minutes: arms.map(({ practice_s }) => fixed(practice_s && practice_s / 60, 1)),
    shown: arms.map(({ results_shown }) => fixed(results_shown, 1)),
  };
  return (
    <NumberTable
      label={t("studies.report.parts.baseline")}
      head={["", ...arms.map(({ name }) => name)]}
      rows={(Object.keys(rows) as (keyof typeof rows)[])
        .filter((name) => rows[name].some((cell) => cell != null))
        .map((name) => [t(`studies.report.rows.${name}`), ...rows[name]])}
    />
  );
}

export function WeakTable({ arms }: { arms: Arm[] }) {
  const { t } = useTranslation();
  return (
    <NumberTable
      label={t("studies.report.parts.weakShare")}
      head={["", ...arms.map(({ name }) => name)]}
      rows={[
        [
          t("studies.report.rows.drop"),
          ...arms.map(({ weak }) => formatShare(weak?.relative_drop)),
        ],
      ]}
    />
  );
}
