import { SimpleGrid } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Panel } from "../accounts/Panel";
import type { Schemas } from "../api/types";
import { Numbers } from "../charts/Numbers";
import { ShareTrend } from "../charts/ShareTrend";
import type feedback from "../feedback/strings/en";
import { formatShare } from "../i18n/format";

const submittedMs = ({ submitted_at }: Schemas["ProgressEntry"]) =>
  new Date(submitted_at ?? 0).getTime();

/** A small chart for each indicator, and a table of the same numbers. */
export function Skills(props: { entries: Schemas["ProgressEntry"][]; watched?: boolean }) {
  const { t } = useTranslation();
  const { watched } = props;
  const entries = props.entries.map((one) => (watched ? { ...one, indicators: one.watched } : one));
  const title = t(watched ? "progress.watched" : "progress.indicators");
  const measured = entries.filter(({ indicators }) => Object.keys(indicators).length > 0);
  // A skill grows in the order in which the takes were played, which need not be that of the due times.
  measured.sort((first, second) => submittedMs(first) - submittedMs(second));
  const names = [...new Set(measured.flatMap(({ indicators }) => Object.keys(indicators)))];
  const labelOf = (name: string) =>
    t(`feedback.indicators.${name as keyof typeof feedback.indicators}`);
  if (names.length === 0) return null;
  return (
    <Panel title={title} lead={t(watched ? "progress.watchedScale" : "progress.indicatorScale")}>
      <SimpleGrid cols={{ base: 2, sm: 3 }}>
        {names.map((name) => (
          <ShareTrend
            key={name}
            label={labelOf(name)}
            shares={measured.flatMap(({ indicators }) => indicators[name] ?? [])}
          />
        ))}
      </SimpleGrid>
      <Numbers
        label={title}
        head={["", ...measured.map(({ title }) => title)]}
        rows={names.map((name) => [
          labelOf(name),
          ...measured.map(({ indicators }) => formatShare(indicators[name])),
        ])}
      />
    </Panel>
  );
}
