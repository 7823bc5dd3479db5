import { Anchor, Group, NativeSelect, Progress, Text } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { Panel } from "../app/Panel";
import { usePaged } from "../app/usePaged";
import { NumberTable } from "../charts/Numbers";
import { formatShare } from "../i18n/format";
import { Export } from "./Export";
import { useFilters } from "./filters";
import { practiceEach, useNames } from "./names";

type Tally = Schemas["CohortTally"];
type By = keyof Schemas["CohortParts"];

const ROWS_PER_PAGE = 15;
const WAYS: By[] = ["term", "teacher", "classroom", "kind", "student"];
/** Each puts first the rows that most need a look. */
const ORDERS = {
  name: () => 0,
  completion: ({ completion }: Tally) => completion ?? Number.MAX_VALUE,
  average: ({ average }: Tally) => average ?? Number.MAX_VALUE,
  practice: (tally: Tally) => (tally.assigned ? practiceEach(tally) : Number.MAX_VALUE),
};
type Order = keyof typeof ORDERS;

/** The cohort's parts side by side. Each leads to its own dashboard. */
export function Parts({ parts }: { parts: Schemas["CohortParts"] }) {
  const { t } = useTranslation();
  const names = useNames();
  const { filters, linkTo } = useFilters();
  const [wanted, setWanted] = useState<By>(filters.classroom ? "student" : "classroom");
  const [order, setOrder] = useState<Order>("name");
  const ways = WAYS.filter((way) => parts[way].length > 0 && !filters[way]);
  const by = ways.includes(wanted) ? wanted : (ways.at(-1) ?? "classroom");
  const rank = ORDERS[order];
  const sorted = [...parts[by]].sort((one, other) => rank(one.tally) - rank(other.tally));
  const { shown, pager, turnTo } = usePaged(sorted, ROWS_PER_PAGE);
  const isAlone = filters.student && ways.every((way) => parts[way].length === 1);
  if (ways.length === 0 || isAlone) return null;
  const title = t(`cohorts.by.${by}`);
  const figures = ["completion", "average", "taking_part", "practice"] as const;
  const counts = ["missing", "late", "searches"] as const;
  return (
    <Panel title={t("cohorts.compare")} lead={t("cohorts.compareRule")}>
      <Group gap="xs" grow>
        <NativeSelect
          aria-label={t("cohorts.compare")}
          value={by}
          onChange={(event) => {
            setWanted(event.currentTarget.value as By);
            turnTo(1);
          }}
          data={ways.map((way) => ({ value: way, label: t(`cohorts.by.${way}`) }))}
        />
        <NativeSelect
          aria-label={t("cohorts.orderBy")}
          value={order}
          onChange={(event) => {
            setOrder(event.currentTarget.value as Order);
            turnTo(1);
          }}
          data={(Object.keys(ORDERS) as Order[]).map((value) => ({
            value,
            label: t(`cohorts.order.${value}`),
          }))}
        />
      </Group>
      <NumberTable
        label={title}
        head={[
          t(`cohorts.part.${by}`),
          ...[...figures, ...counts].map((name) => t(`cohorts.figure.${name}`)),
        ]}
        rows={shown.map(({ key, name, detail, tally }) => [
          <>
            <Anchor component={Link} to={linkTo({ [by]: key })} size="sm">
              {by === "kind" ? names.kind(key) : name}
            </Anchor>
            <Text size="xs" c="dimmed">
              {detail}
            </Text>
          </>,
          <>
            {formatShare(tally.completion)}
            <Progress aria-hidden size="sm" value={100 * (tally.completion ?? 0)} />
          </>,
          tally.average?.toFixed(1),
          `${tally.taking_part} / ${tally.assigned}`,
          names.duration(practiceEach(tally)),
          ...counts.map((count) => names.number(tally[count])),
        ])}
      />
      {pager}
      <Export table={by} name={title} />
    </Panel>
  );
}
