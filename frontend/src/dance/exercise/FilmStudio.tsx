import { Alert, Button, FileButton, Group, Text } from "@mantine/core";
import { Camera, Square, Upload, Video } from "lucide-react";
import { useCallback } from "react";
import { useTranslation } from "react-i18next";
import type { StudioProps } from "../../homework/Studio";
import { StudioFrame } from "../../homework/StudioFrame";
import { ObstacleAlert } from "../../recorder/ObstacleAlert";
import { RecordingLimits } from "../../upload/RecordingLimits";
import { countAt } from "../chart";
import { useRehearsal, useRehearsed } from "../player/Rehearsal";
import classes from "./Exercise.module.css";
import { SetTrack, type Danced } from "./SetTrack";
import { useFilming } from "./useFilming";

const OF_THE_DEVICE = ["refused", "missing", "busy"];

export function FilmStudio({ homework, onRecording }: StudioProps) {
  return (
    <StudioFrame homework={homework}>
      <SetTrack homework={homework}>
        {(track) => <Stage track={track} onFilm={onRecording} />}
      </SetTrack>
    </StudioFrame>
  );
}

function Stage({ track, onFilm }: { track: Danced; onFilm: (file: File) => void }) {
  const { t } = useTranslation();
  const rehearsal = useRehearsal(track.chart);
  const { state, isWaiting, check, start, stop, onMusicEnd } = useFilming(rehearsal, onFilm);
  const count = useRehearsed(rehearsal, ({ playing, calling, timeS }) =>
    playing ? (calling ?? countAt(track.chart, timeS)) : null,
  );
  const stream = "microphone" in state ? state.microphone.stream : null;
  const show = useCallback(
    (video: HTMLVideoElement | null) => {
      if (!video) return;
      video.srcObject = stream;
      // Starting the music pauses every other player on the page.
      video.onpause = () => void video.play().catch(() => undefined);
    },
    [stream],
  );
  const { attach } = rehearsal;
  const filming = state.phase === "recording";
  const obstacle = state.phase === "idle" ? state.obstacle : null;
  return (
    <>
      <div className={classes.stage}>
        {stream ? (
          <video
            ref={show}
            autoPlay
            muted
            playsInline
            aria-label={t("danceExercise.film.mirror")}
          />
        ) : (
          <Text p="lg" ta="center" maw={420}>
            {t("danceExercise.film.advice")}
          </Text>
        )}
        {filming && (
          <div className={classes.count} role="timer" aria-label={t("dance.player.count")}>
            {isWaiting ? t("dance.player.ready") : count}
          </div>
        )}
      </div>
      <audio
        ref={attach}
        src={track.recording.url ?? undefined}
        preload="auto"
        onEnded={onMusicEnd}
      />
      {obstacle && OF_THE_DEVICE.includes(obstacle) ? (
        <Alert color="red" flex="none">
          {t("danceExercise.film.noCamera")}
        </Alert>
      ) : (
        <ObstacleAlert obstacle={obstacle} />
      )}
      <Button
        size="lg"
        flex="none"
        color={filming ? "red" : undefined}
        loading={state.phase === "asking"}
        leftSection={filming ? <Square size={18} fill="currentColor" /> : <Video size={20} />}
        onClick={filming ? stop : start}
      >
        {filming
          ? t(isWaiting ? "app.cancel" : "danceExercise.film.stop")
          : t("danceExercise.film.start")}
      </Button>
      <Group justify="center" gap={0} inert={filming}>
        <Button
          variant="subtle"
          px="xs"
          leftSection={<Camera size={18} />}
          onClick={stream ? stop : check}
        >
          {t(stream && !filming ? "recorder.endCheck" : "danceExercise.film.check")}
        </Button>
        <FileButton accept="video/*" onChange={(file) => file && onFilm(file)}>
          {(opener) => (
            <Button {...opener} variant="subtle" px="xs" leftSection={<Upload size={18} />}>
              {t("danceExercise.film.upload")}
            </Button>
          )}
        </FileButton>
        <RecordingLimits />
      </Group>
    </>
  );
}
