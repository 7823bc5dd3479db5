import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { formatClock, formatShare } from "../../i18n/format";
import { numbersIn } from "../chart";
import { Guesses } from "../Guesses";
import { useDances, useStyleLabel } from "../naming";
import type strings from "../strings/en";
import { type Analysis, type Corrections, type Track } from "../tracks";
import { TrackTags } from "../vocabularies/TrackTags";
import { Harmony } from "./Harmony";
import { Melody } from "./Melody";
import { SectionsStanding } from "./SectionsPanel";
import { Choice, Fact } from "./Settling";
import { TempoAndMetre } from "./TempoAndMetre";
import classes from "./Track.module.css";
import type { Correct } from "./useCorrecting";

type Emotion = NonNullable<Corrections["emotion"]>;

interface Props {
  track: Track;
  analysis: Analysis;
  /** Absent for a colleague's track. */
  correct?: Correct;
}

/** The six elements, each with the method that gave it. */
export function Elements(props: Props) {
  const { analysis, correct } = props;
  const { t } = useTranslation();
  const { chart, findings } = analysis;
  const count = numbersIn(chart, { start_s: 0, end_s: chart.duration_s }).length;
  const freeTime = { time: formatClock(findings.free_time_s) };

  function card(name: keyof typeof strings.elements, content: ReactNode) {
    const [method = "", version = ""] = (findings.methods[name] ?? "table").split(/ (?=\d)/);
    const known = t(`dance.methods.${method as "table"}`, { defaultValue: method });
    return (
      <Paper component="section" withBorder p="md">
        <Stack gap="xs">
          <Title order={2}>{t(`dance.elements.${name}`)}</Title>
          {content}
          <Text size="xs" c="dimmed">
            {t("dance.method", { method: `${known} ${version && `v${version}`}` })}
          </Text>
        </Stack>
      </Paper>
    );
  }

  return (
    <div className={classes.elements}>
      {card(
        "rhythm",
        <>
          <TempoAndMetre analysis={analysis} correct={correct} />
          <Text size="sm">
            {t(chart.counts_per_eight === 6 ? "dance.sixes" : "dance.eights", { count })}
            {findings.free_time_s >= 1 && ` · ${t("dance.beat.freeTime", freeTime)}`}
          </Text>
        </>,
      )}
      {card(
        "sections",
        <Group justify="space-between" wrap="nowrap">
          <Fact name={t("dance.sections.count", { count: chart.sections.length })}>
            {chart.sections.map(({ label }) => label).join(" – ")}
          </Fact>
          <SectionsStanding analysis={analysis} correct={correct} />
        </Group>,
      )}
      {card("melody", <Melody {...props} />)}
      {card("harmony", <Harmony analysis={analysis} correct={correct} />)}
      {card("emotion", <Emotions {...props} />)}
      {card("style", <Style {...props} />)}
      <Paper component="section" withBorder p="md" className={classes.wide}>
        <Title order={2}>{t("dance.tags")}</Title>
        <Text size="sm" c="dimmed" mb="xs">
          {t("dance.tagsAdvice")}
        </Text>
        <TrackTags track={props.track} />
      </Paper>
    </div>
  );
}

function Emotions({ analysis, correct }: Props) {
  const { t } = useTranslation();
  const labelOf = (emotion: string) => t(`dance.emotions.${emotion as Emotion}`);
  const shares = Object.entries(analysis.findings.emotion).sort(([, a], [, b]) => b - a);
  return (
    <>
      <Choice
        name={t("dance.chiefEmotion")}
        choices={shares.map(([emotion]) => emotion)}
        labelOf={labelOf}
        found={shares[0]?.[0] ?? null}
        settled={analysis.corrections.emotion}
        onSettle={correct && ((emotion) => correct({ emotion: emotion as Emotion | null }))}
      />
      <Bars shares={shares.map(([emotion, share]) => [labelOf(emotion), share])} />
      <Text size="xs" c="dimmed">
        {t("dance.emotionShares")}
      </Text>
    </>
  );
}

/** Tempo and metre fit many dances, so none is named until a teacher chooses it. */
function Style({ analysis, correct }: Props) {
  const { t } = useTranslation();
  const labelOf = useStyleLabel();
  const dances = useDances().data?.dances ?? [];
  const guesses = analysis.findings.styles;
  const chosen = analysis.corrections.style ?? null;
  const choose = correct && ((style: string | null) => correct({ style }));
  return (
    <>
      <Choice
        name={t("dance.style")}
        choices={dances.map(({ name }) => name)}
        labelOf={labelOf}
        blank={t("dance.noStyle")}
        found={chosen}
        settled={chosen}
        onSettle={choose}
      />
      {!chosen && guesses.length > 0 && (
        <>
          <Text size="sm">{t("dance.suitedStyles")}</Text>
          <Guesses guesses={guesses} nameOf={labelOf} onPick={choose} />
        </>
      )}
    </>
  );
}

function Bars({ shares }: { shares: [string, number][] }) {
  return (
    <dl className={classes.bars}>
      {shares.map(([label, share]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <span style={{ backgroundSize: `${100 * share}% 100%` }} />
            {formatShare(share)}
          </dd>
        </div>
      ))}
    </dl>
  );
}
