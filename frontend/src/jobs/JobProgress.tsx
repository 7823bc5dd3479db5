import { Alert, Button, Group, Paper, Progress, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import type { Job } from "../api/types";
import { ProblemAlert } from "../app/ProblemAlert";

/** A job's progress with a way to cancel it, or why it gave no result. Nothing once it is done. */
export function JobProgress({ job }: { job: Job }) {
  const { t } = useTranslation();
  const cancelling = useMutation({
    mutationFn: (id: string) => api.POST("/api/jobs/{id}/cancel", { params: { path: { id } } }),
  });
  if (job.state === "done") return null;
  if (job.state === "failed") return <ProblemAlert problem={job.error} />;
  if (job.state === "cancelled") return <Alert color="gray">{t("jobs.cancelled")}</Alert>;
  return (
    <Paper withBorder p="md">
      <Stack gap="sm">
        <Group justify="space-between">
          <Text role="status">{t(`jobs.${job.state}`)}</Text>
          <Button
            variant="default"
            loading={cancelling.isPending}
            onClick={() => cancelling.mutate(job.id)}
          >
            {t("app.cancel")}
          </Button>
        </Group>
        <Progress value={Math.round(100 * job.progress)} aria-label={t("jobs.progress")} />
        <ProblemAlert problem={cancelling.error} />
      </Stack>
    </Paper>
  );
}
