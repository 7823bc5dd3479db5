import { Alert, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Conversion } from "../../media/Conversion";
import { useConversion, type Recording } from "../../media/recordings";
import { countAt, eightAt, type Chart } from "../chart";
import { useEightName, wordsOf } from "../cues/lines";
import { CloseUp } from "./CloseUp";
import { Controls } from "./Controls";
import { Overview } from "./Overview";
import classes from "./Player.module.css";
import { useRehearsed, type Rehearsal } from "./Rehearsal";

interface Props {
  /** The track's. */
  id: string;
  recording: Recording;
  chart: Chart;
  /** From `useRehearsal`. */
  rehearsal: Rehearsal;
  /** Handles to lay over the sections. The player itself changes nothing. */
  children?: ReactNode;
}

export function TrackPlayer({ recording: known, children, ...shown }: Props) {
  const { t } = useTranslation();
  const conversion = useConversion(known);
  const recording = (conversion.isEnabled && conversion.data) || known;
  const [attempt, setAttempt] = useState({ number: 0, failed: false });
  const { attach } = shown.rehearsal;
  return (
    <Paper component="section" withBorder p="sm" aria-label={t("dance.player.label")}>
      <Stack gap="xs">
        <Count {...shown} />
        <CloseUp {...shown} />
        <Overview {...shown}>{children}</Overview>
        {recording.url ? (
          <>
            <audio
              key={attempt.number}
              ref={attach}
              src={recording.url}
              preload="auto"
              onError={() => setAttempt({ ...attempt, failed: true })}
            />
            <Controls {...shown} />
          </>
        ) : (
          <Conversion recording={recording} />
        )}
        {attempt.failed && (
          <Alert color="red" title={t("media.failed")}>
            <Button
              variant="default"
              onClick={() => setAttempt({ number: attempt.number + 1, failed: false })}
            >
              {t("app.tryAgain")}
            </Button>
          </Alert>
        )}
      </Stack>
    </Paper>
  );
}

function Count({ chart, rehearsal }: Pick<Props, "chart" | "rehearsal">) {
  const { t } = useTranslation();
  const nameOf = useEightName(chart);
  const eight = useRehearsed(rehearsal, ({ timeS }) => eightAt(chart, timeS));
  // A track opens a moment before its first count.
  const count = useRehearsed(
    rehearsal,
    ({ calling, timeS }) => calling ?? countAt(chart, Math.max(timeS, eight.start_s)),
  );
  const calling = useRehearsed(rehearsal, (state) => state.calling !== null);
  const speed = useRehearsed(rehearsal, (state) => state.speed);
  const facts = [
    chart.sections[eight.section]?.label,
    chart.tempo_bpm && t("dance.bpm", { bpm: String(Math.round(chart.tempo_bpm * speed)) }),
  ];
  return (
    <Group gap="md" wrap="nowrap">
      <div
        className={classes.count}
        role="timer"
        aria-label={t("dance.player.count")}
        data-one={count === 1 || undefined}
        data-calling={calling || undefined}
      >
        {count ?? "–"}
      </div>
      <div className={classes.place}>
        <Text size="xl" fw={600} lh={1.3}>
          {calling ? t("dance.player.ready") : nameOf(eight)}
        </Text>
        <Text size="sm" c="dimmed" truncate>
          {facts.filter(Boolean).join(" · ")}
        </Text>
        <Text size="sm" lineClamp={2}>
          {eight.notes.flatMap(wordsOf).join(" · ")}
        </Text>
      </div>
    </Group>
  );
}
