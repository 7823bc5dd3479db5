import { Anchor, Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { ProblemAlert } from "../../app/ProblemAlert";
import { formatClock } from "../../i18n/format";
import { numbersIn } from "../chart";
import { pitchLabel, useDances, useStyleLabel } from "../naming";
import type strings from "../strings/en";
import { changed, of, type Analysis, type Corrections, type Track } from "../tracks";
import { TrackTags } from "../vocabularies/TrackTags";
import { TempoAndMetre } from "./BeatPanel";
import { Harmony } from "./Harmony";
import { SectionsStanding } from "./SectionsPanel";
import { Choice, Fact } from "./Settling";
import classes from "./Track.module.css";
import type { Correct } from "./useCorrecting";

type Emotion = NonNullable<Corrections["emotion"]>;
const SHOWN_STYLES = 3;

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
        <Title order={2} mb="xs">
          {t("dance.tags")}
        </Title>
        <TrackTags track={props.track} />
      </Paper>
    </div>
  );
}

function Melody({ track, analysis, correct }: Props) {
  const { t } = useTranslation();
  const adding = useMutation({
    mutationFn: () => changed(api.POST("/api/tracks/{id}/melody", of(track))),
  });
  const { melody } = analysis.findings;
  if (!melody) return <Text>{t("dance.melody.none")}</Text>;
  const { lowest, highest } = melody;
  return (
    <>
      <Fact name={t("dance.melody.range", { count: highest - lowest })}>
        {`${pitchLabel(lowest)} – ${pitchLabel(highest)}`}
      </Fact>
      <Contour {...melody} />
      {track.melody_piece ? (
        <Anchor component={Link} to={`/library/${track.melody_piece}`} size="sm">
          {t("dance.melody.inLibrary")}
        </Anchor>
      ) : (
        correct && (
          <Button variant="default" loading={adding.isPending} onClick={() => adding.mutate()}>
            {t("dance.melody.add")}
          </Button>
        )
      )}
      <ProblemAlert problem={adding.error} />
    </>
  );
}

function Contour({ lowest, highest, contour }: Schemas["MelodyOutline"]) {
  const { t } = useTranslation();
  const strokes = contour.map((pitch, point) =>
    pitch === null ? "" : `${contour[point - 1] ? "L" : "M"}${point} ${highest - pitch}h0.01`,
  );
  return (
    <svg
      className={classes.contour}
      viewBox={`-1 -1 ${contour.length + 1} ${highest - lowest + 2}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={t("dance.melody.contour")}
    >
      <path d={strokes.join("")} />
    </svg>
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

function Style({ analysis, correct }: Props) {
  const { t } = useTranslation();
  const labelOf = useStyleLabel();
  const dances = useDances().data?.dances ?? [];
  const guesses = analysis.findings.styles.slice(0, SHOWN_STYLES);
  return (
    <>
      <Choice
        name={t("dance.style")}
        choices={dances.map(({ name }) => name)}
        labelOf={labelOf}
        found={guesses[0]?.label ?? null}
        settled={analysis.corrections.style}
        onSettle={correct && ((style) => correct({ style }))}
      />
      <Bars shares={guesses.map(({ label, probability }) => [labelOf(label), probability])} />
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
            {Math.round(100 * share)}%
          </dd>
        </div>
      ))}
    </dl>
  );
}
