import { Button, Group, Progress, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { GraduationCap, Headphones } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api } from "../../api/client";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at } from "../../classrooms/classes";
import { JobProgress } from "../../jobs/JobProgress";
import { hasEnded } from "../../jobs/state";
import { changing, useWithLabelNames, type Vocabulary } from "./vocabularies";

/** The two steps that a teacher takes in turn, and the training under way. */
export function Trainer({ vocabulary }: { vocabulary: Vocabulary }) {
  const { t } = useTranslation();
  const withLabelNames = useWithLabelNames(vocabulary);
  const starting = useMutation({
    mutationFn: () =>
      changing(api.POST("/api/vocabularies/{id}/train", { params: at(vocabulary) })),
  });
  const { job, training, labels, min_tracks } = vocabulary;
  const busy = job !== null && !hasEnded(job);
  const ready = labels.filter(({ tracks }) => tracks >= min_tracks).length >= 2;
  const problem = starting.error ?? job?.error;
  return (
    <Stack gap="sm">
      <Group gap="sm">
        <Button
          component={Link}
          to="tagging"
          variant={ready ? "default" : "filled"}
          leftSection={<Headphones size={18} />}
        >
          {t("vocabularies.tagging.title")}
        </Button>
        <Button
          leftSection={<GraduationCap size={18} />}
          disabled={busy || !ready}
          loading={starting.isPending}
          onClick={() => starting.mutate()}
        >
          {t(training ? "vocabularies.train.again" : "vocabularies.train.start")}
        </Button>
      </Group>
      <Text size="sm" c="dimmed">
        {!ready && t("vocabularies.train.needs", { tracks: String(min_tracks) })}{" "}
        {training && training.source !== "tracks" && t("vocabularies.train.replaces")}
      </Text>
      {problem && <ProblemAlert problem={withLabelNames(problem)} />}
      {busy &&
        (vocabulary.can_cancel ? (
          <JobProgress job={job} />
        ) : (
          <Progress value={Math.round(100 * job.progress)} aria-label={t("jobs.progress")} />
        ))}
    </Stack>
  );
}
