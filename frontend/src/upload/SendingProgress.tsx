import { Progress, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { hasCode } from "../api/problem";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatBytes } from "../i18n/format";
import type { Sending } from "./sendings";

/** Below this, sizes would read "0 MB of 0 MB". */
const WORTH_COUNTING_BYTES = 2 ** 20;

/** How much of a file has gone, or why it was refused. */
export function SendingProgress({ file, sending }: { file: File; sending: Sending }) {
  const { t } = useTranslation();
  const { sentBytes, problem, refused } = sending;
  if (refused) return <ProblemAlert problem={problem} />;
  const waiting = hasCode(problem, "storage_full") ? "upload.serverFull" : "upload.waiting";
  const amounts = { sent: formatBytes(sentBytes), total: formatBytes(file.size) };
  return (
    <Stack gap={6}>
      <Progress
        value={Math.floor((100 * sentBytes) / (file.size || 1))}
        color={problem ? "gray" : undefined}
        aria-label={t("upload.progress")}
      />
      <Text size="sm" c="dimmed">
        <span role="status">{t(problem ? waiting : "upload.sending")}</span>{" "}
        {file.size >= WORTH_COUNTING_BYTES && t("upload.amount", amounts)}
      </Text>
    </Stack>
  );
}
