import { Badge, Button, Chip, EmptyState, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import { nameOf } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { ProblemAlert } from "../app/ProblemAlert";
import { Row, Rows } from "../app/Rows";
import { formatMoment } from "../i18n/format";
import type { Assignment, Standing } from "./assignments";
import { hasPassed } from "./useFacts";

const FILTERS = {
  all: () => true,
  to_mark: ({ work }) => work?.stage === "to_mark",
  marked: ({ work }) => work?.stage === "marked",
  again: ({ work }) => work?.stage === "again",
  late: ({ work }) => !!work?.late,
  open: ({ work }) => !work || work.stage === "open",
} satisfies Record<string, (standing: Standing) => boolean>;
type Filter = keyof typeof FILTERS;

/** Where each student stands on one assignment. */
export function Standings(props: { assignment: Assignment; standings: Standing[] }) {
  const { assignment, standings } = props;
  const { t, i18n } = useTranslation();
  const navigate = useNavigate();
  const [filter, setFilter] = useState<Filter>("all");
  const markingOf = (work: string) => `/marking?assignment=${assignment.id}&work=${work}`;
  const opening = useMutation({
    mutationFn: (student: number) =>
      bodyOf(api.POST("/api/work", { body: { assignment: assignment.id, student } })),
    onSuccess: ({ id }) => navigate(markingOf(id)),
  });
  const labelOf = (name: Filter) =>
    t(`assignments.stages.${name === "open" && hasPassed(assignment.due_at) ? "missing" : name}`);

  if (!standings.length) {
    return (
      <EmptyState py="lg" description={t("assignments.nobody")}>
        <Button component={Link} to={`/classes/${assignment.classroom.id}/students`}>
          {t("gradebook.addStudents")}
        </Button>
      </EmptyState>
    );
  }
  return (
    <Stack gap="sm">
      <Group gap={6} role="radiogroup" aria-label={t("assignments.show")}>
        {(Object.keys(FILTERS) as Filter[]).map((name) => {
          const count = standings.filter(FILTERS[name]).length;
          if (!count && name !== filter) return null;
          return (
            <Chip
              key={name}
              type="radio"
              name="filter"
              variant="outline"
              checked={name === filter}
              onChange={() => setFilter(name)}
            >
              {labelOf(name)} {count}
            </Chip>
          );
        })}
      </Group>
      <ProblemAlert problem={opening.error} />
      <Rows label={t("classrooms.tabs.students")}>
        {standings.filter(FILTERS[filter]).map(({ student, work }) => {
          const facts = [
            student.name && student.username,
            labelOf(work?.stage ?? "open"),
            work?.handed_in_at && formatMoment(work.handed_in_at, i18n.language),
          ];
          return (
            <Row
              key={student.id}
              title={nameOf(student)}
              to={work ? markingOf(work.id) : undefined}
              detail={facts.filter(Boolean).join(" · ")}
              after={
                work && work.stage !== "open" ? (
                  <Result work={work} />
                ) : (
                  <Button
                    variant="subtle"
                    px="xs"
                    aria-label={t("assignments.markLiveFor", { name: nameOf(student) })}
                    onClick={() => opening.mutate(student.id)}
                  >
                    {t("assignments.markLive")}
                  </Button>
                )
              }
            />
          );
        })}
      </Rows>
    </Stack>
  );
}

function Result({ work }: { work: NonNullable<Standing["work"]> }) {
  const { t } = useTranslation();
  return (
    <>
      {work.late && <Badge color="red">{t("assignments.stages.late")}</Badge>}
      {work.mark !== null && (
        <Text fw={600} size="lg">
          {work.mark}
        </Text>
      )}
      {work.mark === null && work.auto_score !== null && (
        <Text size="sm" c="dimmed">
          {t("assignments.automatic", { score: work.auto_score.toFixed() })}
        </Text>
      )}
    </>
  );
}
