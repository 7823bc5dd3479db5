import { SimpleGrid } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Panel } from "../app/Panel";
import { KIND_NAMES } from "../assignments/kinds";
import { Numbers } from "../charts/Numbers";
import { ShareTrend } from "../charts/ShareTrend";
import type feedback from "../feedback/strings/en";
import { formatShare } from "../i18n/format";

type Entry = Schemas["ProgressEntry"];

interface Props {
  entries: Entry[];
  watched?: boolean;
}

const submittedMs = ({ submitted_at }: Entry) => new Date(submitted_at ?? 0).getTime();

/** Kinds stand apart, since a conductor's steadiness is not a singer's. */
export function Skills(props: Props) {
  const { t } = useTranslation();
  const { watched } = props;
  const entries = props.entries.map((one) => (watched ? { ...one, indicators: one.watched } : one));
  const title = t(watched ? "progress.watched" : "progress.indicators");
  const measured = entries.filter(({ indicators }) => Object.keys(indicators).length > 0);
  // A skill grows in the order in which the takes were played, which need not be that of the due times.
  measured.sort((first, second) => submittedMs(first) - submittedMs(second));
  const kinds = KIND_NAMES.filter((kind) => measured.some((entry) => entry.kind === kind));
  return kinds.map((kind) => (
    <SkillsOfKind
      key={kind}
      title={kinds.length > 1 ? `${title} · ${t(`assignments.kinds.${kind}.name`)}` : title}
      entries={measured.filter((entry) => entry.kind === kind)}
      watched={watched}
    />
  ));
}

/** A small chart for each indicator, and a table of the same numbers. */
function SkillsOfKind({ title, entries: measured, watched }: Props & { title: string }) {
  const { t } = useTranslation();
  const names = [...new Set(measured.flatMap(({ indicators }) => Object.keys(indicators)))];
  const labelOf = (name: string) =>
    t(`feedback.indicators.${name as keyof typeof feedback.indicators}`);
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
