import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useLimits } from "../accounts/session";
import { formatBytes } from "../i18n/format";

/** The limits on a take or a track, to stand wherever one can be chosen. */
export function RecordingLimits() {
  const { t } = useTranslation();
  const limits = useLimits();
  return (
    <Text size="xs" c="dimmed">
      {t("upload.recordingLimits", {
        minutes: String(limits.recording_seconds / 60),
        size: formatBytes(limits.recording_bytes),
      })}
    </Text>
  );
}
