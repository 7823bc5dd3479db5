import { NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import { Panel } from "../app/Panel";
import { TableDownload } from "../app/TableDownload";
import { Numbers } from "../charts/Numbers";
import { ShareTrend } from "../charts/ShareTrend";
import { formatShare, formatShortDay } from "../i18n/format";
import { type Kind, type Query, useFilters } from "./filters";
import { useNames } from "./names";

/** One kind at a time, at first the one with the most work done: two kinds' "rhythm" are not one measure. */
export function Indicators({ kinds }: { kinds: Schemas["CohortPart"][] }) {
  const { t } = useTranslation();
  const names = useNames();
  const { query } = useFilters();
  const [wanted, setWanted] = useState("");
  const byUse = [...kinds].sort((one, other) => other.tally.done - one.tally.done);
  const kind = (byUse.find(({ key }) => key === wanted) ?? byUse[0])?.key;
  if (!kind) return null;
  return (
    <Panel title={t("progress.indicators")} lead={t("cohorts.indicators.rule")}>
      <NativeSelect
        aria-label={t("cohorts.indicators.kind")}
        value={kind}
        onChange={(event) => setWanted(event.currentTarget.value)}
        data={byUse.map(({ key }) => ({ value: key, label: names.kind(key) }))}
      />
      <Trends query={{ ...query, kind: kind as Kind }} />
    </Panel>
  );
}

function Trends({ query }: { query: Query & { kind: Kind } }) {
  const { t, i18n } = useTranslation();
  const names = useNames();
  const indicators = useQuery({
    queryKey: ["cohorts", "indicators", query],
    queryFn: () => bodyOf(api.GET("/api/cohorts/indicators", { params: { query } })),
  });
  const title = t("progress.indicators");
  const labelOf = ({ name, watched }: Schemas["IndicatorTrend"]) =>
    watched
      ? t("cohorts.indicators.watched", { name: names.indicator(name) })
      : names.indicator(name);
  return (
    <Loaded query={indicators}>
      {({ weeks, trends }) =>
        trends.length === 0 ? (
          <Text>{t("cohorts.indicators.none")}</Text>
        ) : (
          <>
            <SimpleGrid cols={{ base: 2, sm: 3 }}>
              {trends.map((trend) => (
                <ShareTrend key={labelOf(trend)} label={labelOf(trend)} shares={trend.shares} />
              ))}
            </SimpleGrid>
            <Numbers
              label={title}
              head={[
                t("cohorts.indicators.cell"),
                ...weeks.map((monday) => formatShortDay(monday, i18n.language)),
              ]}
              rows={trends.map((trend) => [
                labelOf(trend),
                ...trend.shares.map((share, week) =>
                  share === null ? null : `${formatShare(share)} (${trend.counts[week]})`,
                ),
              ])}
            />
            <TableDownload
              path="/api/cohorts/indicators"
              query={{
                ...query,
                names: trends.map(({ name }) => `${name}:${names.indicator(name)}`),
              }}
              name={title}
            />
          </>
        )
      }
    </Loaded>
  );
}
