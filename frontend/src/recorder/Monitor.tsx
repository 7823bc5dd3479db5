import { Group, Progress, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { formatClock } from "../i18n/format";
import { contourPath } from "../player/geometry";
import type { Microphone } from "./microphone";
import classes from "./Recorder.module.css";
import { centreOf, EMPTY_TRACE, extend, levelOf, meterShare, TRACE_S } from "./trace";

const READING_INTERVAL_MS = 33;
const VISIBLE_SEMITONES = 24;
/** The newest reading stands this far across, which leaves the eye some room ahead of it. */
const NOW_SHARE = 0.9;
/** A line every third semitone gives the eye something to judge movement against. */
const GRID_PITCHES = Array.from({ length: 30 }, (_, index) => 24 + 3 * index);

interface Props {
  microphone: Microphone;
  /** When the recording began; absent during a check. */
  startedMs?: number;
  limitS: number;
}

/** The live pitch line and level meter. It keeps its own state, so that nothing else redraws with it. */
export function Monitor({ microphone, startedMs, limitS }: Props) {
  const { t } = useTranslation();
  const [trace, setTrace] = useState(EMPTY_TRACE);
  useEffect(() => {
    const timer = setInterval(() => {
      const reading = { ...microphone.read(), timeS: performance.now() / 1000 };
      setTrace((earlier) => extend(earlier, reading));
    }, READING_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [microphone]);

  const nowS = trace.readings.at(-1)?.timeS ?? 0;
  const x = (timeS: number) => 1000 * NOW_SHARE * (1 - (nowS - timeS) / TRACE_S);
  const y = (pitch: number) => 100 * (0.5 - (pitch - centreOf(trace)) / VISIBLE_SEMITONES);
  const level = levelOf(trace);
  return (
    <>
      <svg
        className={classes.trace}
        viewBox="0 0 1000 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={t("recorder.livePitch")}
      >
        <path
          className={classes.grid}
          d={GRID_PITCHES.map((pitch) => `M0 ${y(pitch)}H1000`).join("")}
        />
        <path className={classes.voice} d={contourPath(trace.readings, { x, y })} />
      </svg>
      <Group gap="sm" px="md" wrap="nowrap">
        <Progress
          w={72}
          value={Math.round(100 * meterShare(trace))}
          color={level === "loud" ? "red" : undefined}
          aria-label={t("recorder.level")}
        />
        <Text size="sm" flex={1} role="status">
          {t(`recorder.levels.${level}`)}
        </Text>
        {startedMs !== undefined && (
          <Text size="sm" c="dimmed" role="timer" className={classes.clock}>
            {formatClock(Math.max(0, nowS - startedMs / 1000))} / {formatClock(limitS)}
          </Text>
        )}
      </Group>
    </>
  );
}
