import { Group, Progress, Text } from "@mantine/core";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Note } from "../api/types";
import { formatClock } from "../i18n/format";
import { contourPath, pitchRange } from "../player/geometry";
import type { Microphone } from "./microphone";
import classes from "./Recorder.module.css";
import {
  centreOf,
  EMPTY_TRACE,
  extend,
  inOctaveOf,
  levelOf,
  meterShare,
  TRACE_S,
  type Trace,
} from "./trace";

const READING_INTERVAL_MS = 33;
const VISIBLE_SEMITONES = 24;
/** The newest reading stands this far across, which leaves the eye some room, or shows the notes to come. */
const NOW_SHARE = { free: 0.9, guided: 0.45 };
/** Keeps two notes of one pitch apart. */
const NOTE_GAP_S = 0.04;
/** A line every third semitone gives the eye something to judge movement against. */
const GRID_PITCHES = Array.from({ length: 30 }, (_, index) => 24 + 3 * index);

export interface Guidance {
  /** The notes to sing, with their onsets in seconds of `performance.now()`. */
  written?: Note[];
  /** Leaves the level meter alone, for a student who gets no automatic feedback. */
  pitchHidden?: boolean;
}

interface Props extends Guidance {
  microphone: Microphone;
  /** When the recording began; absent during a check. */
  startedMs?: number;
  limitS: number;
}

/** The live pitch line and level meter. It keeps its own state, so that nothing else redraws with it. */
export function Monitor({ microphone, startedMs, limitS, written, pitchHidden }: Props) {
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
  const level = levelOf(trace);
  return (
    <>
      {!pitchHidden && <PitchLine trace={trace} nowS={nowS} written={written} />}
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
            {formatClock(Math.max(0, nowS - startedMs / 1000))}
            {!written && ` / ${formatClock(limitS)}`}
          </Text>
        )}
      </Group>
    </>
  );
}

function PitchLine({ trace, nowS, written }: { trace: Trace; nowS: number; written?: Note[] }) {
  const { t } = useTranslation();
  const nowShare = NOW_SHARE[written ? "guided" : "free"];
  const { low, high } = written
    ? pitchRange(written)
    : {
        low: centreOf(trace) - VISIBLE_SEMITONES / 2,
        high: centreOf(trace) + VISIBLE_SEMITONES / 2,
      };
  const x = (timeS: number) => 1000 * (nowShare - (nowS - timeS) / TRACE_S);
  const y = (pitch: number) => (100 * (high - pitch)) / (high - low);
  const near = written?.filter(
    ({ onset_s, duration_s }) => onset_s < nowS + TRACE_S && onset_s + duration_s > nowS - TRACE_S,
  );
  const strokeOf = ({ onset_s, duration_s, pitch }: Note) =>
    `M${x(onset_s)} ${y(pitch)}H${x(onset_s + duration_s - NOTE_GAP_S)}`;
  const readings = near ? inOctaveOf(near, trace.readings) : trace.readings;
  return (
    <svg
      className={classes.trace}
      viewBox="0 0 1000 100"
      preserveAspectRatio="none"
      role="img"
      aria-label={t(written ? "recorder.againstWritten" : "recorder.livePitch")}
    >
      <path
        className={classes.grid}
        d={
          written
            ? `M${x(nowS)} 0V100`
            : GRID_PITCHES.map((pitch) => `M0 ${y(pitch)}H1000`).join("")
        }
      />
      {near && <path className={classes.written} d={near.map(strokeOf).join("")} />}
      <path className={classes.voice} d={contourPath(readings, { x, y })} />
    </svg>
  );
}
