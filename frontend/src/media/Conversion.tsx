import { Alert, Button, Group, Loader, Progress, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Job } from "../api/types";
import { ProblemAlert } from "../app/ProblemAlert";
import { JobProgress } from "../jobs/JobProgress";
import { hasEnded } from "../jobs/state";
import { convertAgain, type Recording, type RecordingDetail } from "./recordings";

/** Why a recording has no sound or no picture yet. Nothing once it has all that it will get. */
export function Conversion({ recording }: { recording: Recording | RecordingDetail }) {
  const { t } = useTranslation();
  const again = useMutation({ mutationFn: () => convertAgain(recording.id) });
  const offerAgain = (job: Job) => {
    const button = (
      <Button variant="default" loading={again.isPending} onClick={() => again.mutate()}>
        {t("media.convertAgain")}
      </Button>
    );
    const problem = again.error ?? job.error;
    if (problem) return <ProblemAlert problem={problem}>{button}</ProblemAlert>;
    return (
      <Alert color="gray">
        <Group justify="space-between">
          {t("media.cancelled")}
          {button}
        </Group>
      </Alert>
    );
  };

  const { job, url } = recording;
  if (job?.state === "cancelled") return offerAgain(job);
  if (job?.state === "failed") return <ProblemAlert problem={job.error} />;
  if (!url) {
    return (
      <Group gap="sm" mih={44} role="status">
        <Loader size="sm" />
        <Text c="dimmed">{t("media.convertingSound")}</Text>
      </Group>
    );
  }
  if (!("video_conversion" in recording) || !recording.video_conversion) return null;
  const video = recording.video_conversion;
  if (hasEnded(video)) return offerAgain(video);
  return (
    <Stack gap={6}>
      <Text size="sm" c="dimmed" role="status">
        {t("media.convertingVideo")}
      </Text>
      {recording.can_cancel ? (
        <JobProgress job={video} />
      ) : (
        <Progress value={Math.round(100 * video.progress)} aria-label={t("jobs.progress")} />
      )}
    </Stack>
  );
}
