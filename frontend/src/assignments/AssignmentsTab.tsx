import { Badge, Button, Group, Stack } from "@mantine/core";
import { ListChecks, Plus, Repeat } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Listing } from "../app/Listing";
import { Row } from "../app/Rows";
import { useClassroom } from "../classrooms/classes";
import { Agreement } from "./Agreement";
import { useAssignments, type Assignment } from "./assignments";
import { useFacts } from "./useFacts";

export function AssignmentsTab() {
  const { t } = useTranslation();
  const { id, archived, student_count: studentCount } = useClassroom();
  const assignments = useAssignments(id);
  return (
    <Stack>
      <Group gap="xs">
        {!archived && (
          <Button component={Link} px="xs" to="assignments/new" leftSection={<Plus size={16} />}>
            {t("assignments.new")}
          </Button>
        )}
        {assignments.data?.results.some(({ to_mark }) => to_mark) && (
          <Button
            component={Link}
            to={`/marking?classroom=${id}`}
            variant="default"
            px="xs"
            leftSection={<ListChecks size={16} />}
          >
            {t("assignments.markAll")}
          </Button>
        )}
      </Group>
      <Listing
        label={t("classrooms.tabs.assignments")}
        query={assignments}
        empty={t("assignments.empty")}
      >
        {(assignment) => <AssignmentRow key={assignment.id} assignment={assignment} />}
      </Listing>
      <Agreement scope={{ classroom: id }} />
      {studentCount > 0 && (
        <Button
          component={Link}
          to="rounds"
          variant="subtle"
          w="fit-content"
          px="xs"
          leftSection={<Repeat size={16} />}
        >
          {t("conducting.rounds.title")}
        </Button>
      )}
    </Stack>
  );
}

function AssignmentRow({ assignment }: { assignment: Assignment }) {
  const { t } = useTranslation();
  const { id, title, submitted, to_mark: count } = assignment;
  return (
    <Row
      to={`/assignments/${id}`}
      title={title}
      detail={`${useFacts(assignment)} · ${t("assignments.submitted", { count: submitted })}`}
      after={count > 0 && <Badge color="red">{t("assignments.toMark", { count })}</Badge>}
    />
  );
}
