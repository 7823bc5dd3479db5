import { Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";
import { LeaveGuard } from "../../app/LeaveGuard";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { ProblemAlert } from "../../app/ProblemAlert";
import { useStrayFocus } from "../../app/useStrayFocus";
import { DropZone } from "../../upload/DropZone";
import { RecordingLimits } from "../../upload/RecordingLimits";
import { assignmentQuery, useStandings, type Standing } from "../assignments";
import { EntryCard } from "./EntryCard";
import { useBatch } from "./useBatch";

/** For takes that reached the teacher by chat, e-mail or a memory stick. */
export function BulkPage() {
  const { t } = useTranslation();
  const id = Number(useParams().id);
  const title = useQuery(assignmentQuery(id)).data?.title ?? "";
  return (
    <Loaded query={useStandings(id)}>
      {(standings) => (
        <Page
          title={t("assignments.bulk.title")}
          lead={t("assignments.bulk.lead")}
          back={{ to: `/assignments/${id}`, label: title }}
        >
          <Files key={id} assignment={id} standings={standings} />
        </Page>
      )}
    </Loaded>
  );
}

function Files({ assignment, standings }: { assignment: number; standings: Standing[] }) {
  const { t } = useTranslation();
  const students = standings.map(({ student }) => student);
  const batch = useBatch(assignment, students);
  const { entries, ready, handingIn } = batch;
  const waiting = entries.filter(({ take }) => !take);
  const unmatched = waiting.filter(({ student }) => !student).length;
  const counts = { done: String(entries.length - waiting.length), all: String(entries.length) };
  const toMarking = useStrayFocus<HTMLAnchorElement>(waiting.length);
  return (
    <Stack gap="xs">
      <DropZone hint={t("assignments.bulk.hint")} onFiles={batch.add} />
      <RecordingLimits />
      {entries.map((entry) => (
        <EntryCard key={entry.id} entry={entry} batch={batch} standings={standings} />
      ))}
      <ProblemAlert problem={handingIn.error} />
      {entries.length > 0 && (
        <Group justify="space-between" mt="xs">
          <Text role="status" size="sm">
            {t("assignments.bulk.progress", counts)}{" "}
            {unmatched > 0 && t("assignments.bulk.unmatched", { count: unmatched })}
          </Text>
          {waiting.length ? (
            <Button
              size="md"
              disabled={!ready.length}
              loading={handingIn.isPending}
              onClick={() => handingIn.mutate()}
            >
              {ready.length
                ? t("assignments.bulk.handIn", { count: ready.length })
                : t("assignments.bulk.noneReady")}
            </Button>
          ) : (
            <Button
              ref={toMarking}
              size="md"
              component={Link}
              to={`/marking?assignment=${assignment}`}
            >
              {t("assignments.bulk.toMarking")}
            </Button>
          )}
        </Group>
      )}
      {waiting.length > 0 && <LeaveGuard>{t("assignments.leaving.bulk")}</LeaveGuard>}
    </Stack>
  );
}
