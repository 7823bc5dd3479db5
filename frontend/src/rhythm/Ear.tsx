import { Text } from "@mantine/core";
import { useRef, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useLimits } from "../accounts/session";
import { Recorder } from "../recorder/Recorder";
import type { Beat } from "./useBeat";

interface Props {
  beat: Beat;
  onStart?: () => void;
  /** `startS` counts from the start of the recording. */
  onHeard: (file: File, startS: number) => void;
  alternative?: ReactNode;
}

/** The recorder, with a count-in, for claps and chanting. */
export function Ear({ beat, onStart, onHeard, alternative }: Props) {
  const { t } = useTranslation();
  const beganMs = useRef(0);
  return (
    <Recorder
      limitS={useLimits().recording_seconds}
      onStart={({ context }, capture) => {
        onStart?.();
        beganMs.current = capture.startedMs;
        beat.start(context, capture.stop);
      }}
      onRecorded={(file) => {
        const startS = beat.stop(beganMs.current);
        if (startS !== null) onHeard(file, startS);
      }}
      startLabel={t("upload.startRecording")}
      stopLabel={t((beat.timeS ?? 0) < 0 ? "app.cancel" : "upload.stopRecording")}
      pitchHidden
      settings={
        <Text size="sm" c="dimmed" ta="center">
          {t("rhythm.soundAdvice")}
        </Text>
      }
      alternative={alternative}
    />
  );
}
