import { Button, FileButton, Group } from "@mantine/core";
import { Mic, Trash2, Upload } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLimits } from "../accounts/session";
import type { Recording } from "../media/recordings";
import { RecordingPlayer } from "../media/RecordingPlayer";
import { Recorder } from "../recorder/Recorder";
import { FileField } from "./FileField";
import { RecordingLimits } from "./RecordingLimits";
import { useAttaching, type AttachingProps } from "./useAttaching";

interface Props extends AttachingProps {
  value: Recording | null;
  onChange: (recording: Recording | null) => void;
}

/** One recording for a form, uploaded or made on the spot. */
export function RecordingField({ value, onChange, onBusy, ...words }: Props) {
  const { t } = useTranslation();
  const limits = useLimits();
  const [microphoneShown, setMicrophoneShown] = useState(false);
  const { attach, rows, busy } = useAttaching("recording", onChange, onBusy);

  function take(file: File | null) {
    setMicrophoneShown(false);
    if (file) attach([file]);
  }

  const chooser = (
    <FileButton key={rows[0]?.key} onChange={take}>
      {(opener) => (
        <Button {...opener} variant="default" leftSection={<Upload size={18} />}>
          {t("upload.choose")}
        </Button>
      )}
    </FileButton>
  );
  const sources = microphoneShown ? (
    <Recorder
      limitS={limits.recording_seconds}
      onRecorded={take}
      startLabel={t("upload.startRecording")}
      stopLabel={t("upload.stopRecording")}
      alternative={
        <Button variant="subtle" px="xs" onClick={() => setMicrophoneShown(false)}>
          {t("app.cancel")}
        </Button>
      }
    />
  ) : (
    <>
      <Group gap="xs">
        {chooser}
        <Button
          variant="default"
          leftSection={<Mic size={18} />}
          onClick={() => setMicrophoneShown(true)}
        >
          {t("upload.record")}
        </Button>
      </Group>
      <RecordingLimits />
    </>
  );

  return (
    <FileField {...words}>
      {rows}
      {value && (
        <>
          <RecordingPlayer recording={value} label={words.label} />
          <Group>
            <Button
              variant="subtle"
              color="red"
              px="xs"
              leftSection={<Trash2 size={18} />}
              onClick={() => onChange(null)}
            >
              {t("upload.removeRecording")}
            </Button>
          </Group>
        </>
      )}
      {!value && !busy && sources}
    </FileField>
  );
}
