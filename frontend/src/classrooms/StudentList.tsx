import { ActionIcon, Button, Checkbox, EmptyState, Group, Menu, Stack, Text } from "@mantine/core";
import { ChevronDown, EllipsisVertical } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { api } from "../api/client";
import { SearchBox, useListing } from "../app/Listing";
import { Row, Rows } from "../app/Rows";
import { useAction } from "./Action";
import { at, changing, useClassroom, useGroups, type Member } from "./classes";
import { FeedbackSwitch } from "./FeedbackSwitch";
import { SlipsDialog } from "./Slips";
import { MoveDialog } from "./StudentDialogs";

/** Most classes fit, and a lecture course does not freeze a phone. */
const ROWS_AT_ONCE = 100;
const ROWS_WORTH_A_SEARCH = 10;

type Task = "reset" | "slips" | "move" | "archive";

/** The present students, and what can be done with one or several of them. */
export function StudentList({ students }: { students: Member[] }) {
  const { t } = useTranslation();
  const classroom = useClassroom();
  const groups = useGroups(classroom.id).data ?? [];
  const { q } = useListing();
  const { run, refusal } = useAction();
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const [ticked, setTicked] = useState<number[]>([]);
  const [dialog, setDialog] = useState<{ task: Task; students: Member[] }>();

  const groupsOf = ({ id }: Member) =>
    groups.filter((group) => group.students.includes(id)).map(({ name }) => name);
  const found = students.filter((student) =>
    [student.name, student.username, ...groupsOf(student)]
      .join("\n")
      .toLowerCase()
      .includes(q.toLowerCase()),
  );
  const chosen = found.filter(({ id }) => ticked.includes(id));
  const open = !classroom.archived;

  function start(task: Task, students: Member[]) {
    if (task !== "archive") return setDialog({ task, students });
    const body = { students: students.map(({ id }) => id) };
    run(() =>
      changing(api.POST("/api/classes/{id}/students/archive", { params: at(classroom), body })),
    );
  }

  const menu = (tasks: Task[], students: Member[], target: ReactElement) => (
    <Menu position="bottom-end">
      <Menu.Target>{target}</Menu.Target>
      <Menu.Dropdown>
        {tasks.map((task) => (
          <Menu.Item key={task} onClick={() => start(task, students)}>
            {t(`classrooms.students.tasks.${task}`)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );

  const row = (student: Member) => {
    const { id, username, has_own_password } = student;
    const name = nameOf(student);
    const needs = has_own_password ? [] : [t("classrooms.students.noPassword")];
    return (
      <Row
        key={id}
        title={name}
        to={classroom.teaching ? String(id) : undefined}
        detail={[username, ...groupsOf(student), ...needs].join(" · ")}
        before={
          open && (
            <Checkbox
              aria-label={t("classrooms.students.select", { name })}
              size="md"
              style={{ zIndex: 1 }}
              checked={ticked.includes(id)}
              onChange={({ currentTarget }) =>
                setTicked(
                  currentTarget.checked ? [...ticked, id] : ticked.filter((other) => other !== id),
                )
              }
            />
          )
        }
        after={
          open && (
            <>
              {classroom.teaching && <FeedbackSwitch student={student} />}
              {menu(
                ["reset", "move", "archive"],
                [student],
                <ActionIcon
                  variant="subtle"
                  size="lg"
                  aria-label={t("classrooms.students.actionsFor", { name })}
                >
                  <EllipsisVertical size={18} />
                </ActionIcon>,
              )}
            </>
          )
        }
      />
    );
  };

  const handlers = dialog && { students: dialog.students, onClose: () => setDialog(undefined) };
  return (
    <Stack gap="xs">
      {(students.length >= ROWS_WORTH_A_SEARCH || q) && (
        <SearchBox label={t("classrooms.students.search")} />
      )}
      {open && found.length > 0 && (
        <Group justify="space-between" px={17} mih={36} wrap="nowrap">
          <Checkbox
            size="md"
            aria-label={t("classrooms.students.selectAll")}
            label={t(chosen.length ? "classrooms.students.selected" : "classrooms.studentCount", {
              count: chosen.length || found.length,
            })}
            checked={chosen.length === found.length}
            indeterminate={chosen.length > 0 && chosen.length < found.length}
            onChange={() => setTicked(chosen.length ? [] : found.map(({ id }) => id))}
          />
          {chosen.length > 0
            ? menu(
                ["slips", "move", "archive"],
                chosen,
                <Button rightSection={<ChevronDown size={16} />}>
                  {t("classrooms.students.actions")}
                </Button>,
              )
            : classroom.teaching && (
                <Text size="xs" c="dimmed" pr={38} ta="right">
                  {t("classrooms.students.feedback")}
                </Text>
              )}
        </Group>
      )}
      {found.length > 0 ? (
        <Rows label={t("classrooms.tabs.students")}>{found.slice(0, limit).map(row)}</Rows>
      ) : (
        <EmptyState
          py="lg"
          description={q ? t("app.nothingFound", { q }) : t("classrooms.students.empty")}
        />
      )}
      {found.length > limit && (
        <Button variant="subtle" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          {t("classrooms.students.more")}
        </Button>
      )}
      {handlers &&
        (dialog.task === "move" ? (
          <MoveDialog {...handlers} />
        ) : (
          <SlipsDialog reset={dialog.task === "reset"} {...handlers} />
        ))}
      {refusal}
    </Stack>
  );
}
