import { Alert, Button, EmptyState, NativeSelect, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { useShortcuts } from "../app/useShortcuts";
import { RecordingPlayer } from "../media/RecordingPlayer";
import { blindQueue, isUnmarked, markBlind, type BlindWork } from "./blindWork";
import { entryKeys, entryOf, faultsOf, markingOf, type Entry } from "./entry";
import { MarkBoxes } from "./MarkBoxes";
import { MarkForm } from "./MarkForm";
import classes from "./Marking.module.css";

/** The tests of studies, which the server gives with no name, group or phase. */
export function BlindPage() {
  const { t } = useTranslation();
  return (
    <Page
      title={t("marking.blind.title")}
      lead={t("marking.blind.lead")}
      back={{ to: "/classes", label: t("marking.toClasses") }}
    >
      <Loaded query={useQuery(blindQueue)}>{(queue) => <Queue queue={queue} />}</Loaded>
    </Page>
  );
}

function Queue({ queue }: { queue: BlindWork[] }) {
  const { t } = useTranslation();
  const [chosen, choose] = useState<string>();
  const work = queue.find(({ id }) => id === chosen) ?? queue.find(isUnmarked);
  const choices = queue.map(({ id, mark }, index) => ({
    value: id,
    label: `${index + 1}/${queue.length} · ${mark === null ? t("assignments.stages.to_mark") : `✓ ${mark}`}`,
  }));
  if (!work)
    return (
      <EmptyState py="lg" description={t("marking.done")}>
        <Button component={Link} to="/studies/experiments">
          {t("marking.blind.toStudies")}
        </Button>
        {queue.length > 0 && (
          <Button variant="default" mt="xs" onClick={() => choose(queue[0]?.id)}>
            {t("marking.review")}
          </Button>
        )}
      </EmptyState>
    );
  const { id, url, duration_s, video_url } = work;
  return (
    <>
      <NativeSelect
        aria-label={t("marking.takes")}
        data={choices}
        value={id}
        onChange={({ target }) => {
          target.blur();
          choose(target.value);
        }}
      />
      <div className={classes.desk}>
        <Stack>
          <Text fw={600}>{work.title}</Text>
          {work.instructions && <Text c="dimmed">{work.instructions}</Text>}
          {url ? (
            <RecordingPlayer
              recording={{
                id,
                url,
                duration_s,
                video_url,
                job: null,
                video_job: null,
                removed_at: null,
              }}
              autoPlay
            />
          ) : (
            <Alert color="gray" role="note">
              {t("marking.blind.noSound")}
            </Alert>
          )}
        </Stack>
        <div className={classes.side}>
          <BlindMark key={id} work={work} onSaved={() => choose(undefined)} />
        </div>
      </div>
    </>
  );
}

function BlindMark({ work, onSaved }: { work: BlindWork; onSaved: () => void }) {
  const { rubric } = work;
  const [entry, setEntry] = useState(() => entryOf(work, rubric));
  const [faults, setFaults] = useState<number[]>([]);
  const request = useMutation({
    mutationFn: (given: Entry) => markBlind(work.id, markingOf(given)),
    onSuccess: onSaved,
  });

  function save() {
    const found = faultsOf(entry, rubric);
    setFaults(found);
    if (!found.length && !request.isPending) request.mutate(entry);
  }
  useShortcuts({ ...entryKeys(entry, rubric, setEntry), Enter: save });

  return (
    <MarkForm problem={request.error} isSaving={request.isPending} onConfirm={save}>
      <MarkBoxes {...{ entry, rubric, faults }} onChange={setEntry} />
    </MarkForm>
  );
}
