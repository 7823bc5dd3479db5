import { ActionIcon, Alert, Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { Maximize, Pause, Play } from "lucide-react";
import { useEffect, useEffectEvent, useImperativeHandle, useRef, useState } from "react";
import type { KeyboardEvent, Ref, SyntheticEvent } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatClock } from "../i18n/format";
import { Conversion } from "./Conversion";
import { Playback, type PlayerHandle } from "./Playback";
import classes from "./RecordingPlayer.module.css";
import { useConversion, type Recording } from "./recordings";
import { Removed } from "./Removed";

export type { PlayerHandle };

interface Props {
  recording: Recording;
  /** Tells it from other players on the page, for a screen reader. */
  label?: string;
  autoPlay?: boolean;
  /** Called on every frame while it plays, and after a seek. */
  onTime?: (timeS: number) => void;
  ref?: Ref<PlayerHandle>;
}

const SPEEDS = [0.25, 0.5, 0.75, 0.9, 1, 1.25, 1.5, 2];
const ARROW_STEPS_S: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };

/** Plays a recording, with its picture if it has one. It waits by itself for one that is being converted. */
export function RecordingPlayer(props: Props) {
  const [speed, setSpeed] = useState(1); // Outlasts the recording: a teacher marks a whole class at one speed.
  if (props.recording.removed_at) return <Removed at={props.recording.removed_at} />;
  return <Player key={props.recording.id} {...props} speed={speed} onSpeed={setSpeed} />;
}

function Player(props: Props & { speed: number; onSpeed: (speed: number) => void }) {
  const { label, autoPlay, onTime, ref, speed, onSpeed } = props;
  const { t } = useTranslation();
  const conversion = useConversion(props.recording);
  const recording = (conversion.isEnabled && conversion.data) || props.recording;
  const { url, video_url: videoUrl } = recording;
  const durationS = recording.duration_s ?? 0;

  const frame = useRef<HTMLDivElement>(null);
  const [playback] = useState(() => new Playback());
  const [playing, setPlaying] = useState(false);
  const [timeS, setTimeS] = useState(0);
  const [failed, setFailed] = useState<HTMLMediaElement | null>(null);

  useEffect(() => playback.setSpeed(speed), [playback, speed]);
  useImperativeHandle(ref, () => {
    const { toggle, pause, seek, timeS, playSpan } = playback;
    const stepSpeed = (step: number) => onSpeed(SPEEDS[SPEEDS.indexOf(speed) + step] ?? speed);
    return { toggle, pause, seek, timeS, playSpan, stepSpeed };
  }, [playback, speed, onSpeed]);

  const tellTime = useEffectEvent(() => onTime?.(playback.timeS()));
  useEffect(() => {
    if (!playing) return;
    let request = requestAnimationFrame(function tick() {
      tellTime();
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [playing]);

  function seek(toS: number) {
    playback.seek(toS);
    setTimeS(playback.timeS());
  }

  /** The bar's own step is fine enough for a finger, and far too fine for a key. */
  function stepByArrow(event: KeyboardEvent) {
    const stepS = ARROW_STEPS_S[event.key];
    if (!stepS) return;
    event.preventDefault();
    event.stopPropagation();
    seek(playback.timeS() + stepS);
  }

  function reload() {
    failed?.load();
    playback.seek(timeS);
    setFailed(null);
  }

  const media = {
    ref: playback.attach,
    preload: "metadata",
    autoPlay: autoPlay && !timeS,
    onPlay: () => setPlaying(true),
    onPause: () => setPlaying(false),
    onLoadStart: (event: SyntheticEvent<HTMLMediaElement>) =>
      setPlaying(!event.currentTarget.paused),
    onTimeUpdate: () => setTimeS(playback.timeS()),
    onSeeked: () => onTime?.(playback.timeS()),
    onError: (event: SyntheticEvent<HTMLMediaElement>) => setFailed(event.currentTarget),
  };

  return (
    <Stack
      ref={frame}
      gap="xs"
      role="group"
      aria-label={label ?? t("media.player")}
      className={classes.player}
    >
      {videoUrl ? (
        <video {...media} src={videoUrl} playsInline onClick={playback.toggle} />
      ) : (
        url && <audio {...media} src={url} />
      )}
      {url && (
        <div className={classes.controls}>
          <ActionIcon
            size={44}
            radius="xl"
            aria-label={t(playing ? "media.pause" : "media.play")}
            onClick={playback.toggle}
          >
            {playing ? (
              <Pause size={20} fill="currentColor" />
            ) : (
              <Play size={20} fill="currentColor" />
            )}
          </ActionIcon>
          <div className={classes.position}>
            <input
              type="range"
              max={durationS}
              step="any"
              value={timeS}
              aria-label={t("media.position")}
              aria-valuetext={formatClock(timeS)}
              onChange={(event) => seek(event.currentTarget.valueAsNumber)}
              onKeyDown={stepByArrow}
            />
            <Text size="xs" c="dimmed">
              <span>{formatClock(timeS)}</span>
              <span>{formatClock(durationS)}</span>
            </Text>
          </div>
          <NativeSelect
            aria-label={t("media.speed")}
            data={SPEEDS.map((choice) => ({ value: String(choice), label: `${choice}×` }))}
            value={String(speed)}
            onChange={(event) => onSpeed(Number(event.currentTarget.value))}
            rightSectionWidth={26}
          />
          {videoUrl && document.fullscreenEnabled && (
            <ActionIcon
              size={42}
              variant="default"
              aria-label={t("media.fullScreen")}
              onClick={() =>
                document.fullscreenElement
                  ? document.exitFullscreen()
                  : frame.current?.requestFullscreen()
              }
            >
              <Maximize size={18} />
            </ActionIcon>
          )}
        </div>
      )}
      {failed?.isConnected && (
        <Alert color="red">
          <Group justify="space-between">
            {t("media.failed")}
            <Button variant="default" onClick={reload}>
              {t("app.tryAgain")}
            </Button>
          </Group>
        </Alert>
      )}
      {conversion.error ? (
        <ProblemAlert problem={conversion.error} />
      ) : (
        <Conversion recording={recording} />
      )}
    </Stack>
  );
}
