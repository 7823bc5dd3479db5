import { Button, Checkbox, EmptyState, Group, Stack, Text, TextInput } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "react-router";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Pager } from "../app/Listing";
import { Loaded } from "../app/Loaded";
import { TableDownload } from "../app/TableDownload";
import { at, useClassroom } from "../classrooms/classes";
import type { Cell } from "./cells";
import { Grade } from "./Grade";
import { Grid } from "./Grid";
import classes from "./Grid.module.css";
import { GroupChoice } from "./GroupChoice";

/** Most classes fit on one page, and a phone lays out this many rows of forty cells without a stall. */
const STUDENTS_PER_PAGE = 50;

/** They live in the address, so that Back from marking returns to the same rows. */
function useChoices() {
  const [params, setParams] = useSearchParams();
  const choices = {
    group: Number(params.get("group")) || undefined,
    past: params.get("past") === "true",
    page: Math.max(1, Math.floor(Number(params.get("page"))) || 1),
  };
  const choose = (changes: Partial<typeof choices>) =>
    setParams(searchOf({ ...choices, page: undefined, ...changes }), {
      replace: true,
      preventScrollReset: true,
    });
  return { ...choices, choose };
}

function searchOf(values: object): URLSearchParams {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value));
}

export function GradebookTab() {
  const { t } = useTranslation();
  const { id } = useClassroom();
  const { group, past, choose } = useChoices();
  const [sought, setSought] = useState("");
  const soughtSoon = useDeferredValue(sought.trim());
  const query = { group, past };
  const book = useQuery({
    queryKey: ["classes", id, "gradebook", query],
    queryFn: () =>
      bodyOf(api.GET("/api/classes/{id}/gradebook", { params: { ...at({ id }), query } })),
    placeholderData: keepPreviousData,
  });
  // With assignments and nobody in the class, past students may still have grades.
  if (book.data?.assignments.length === 0 && !group)
    return <Empty hasStudents={book.data.students.length > 0} />;
  return (
    <Stack>
      <Group gap="xs" className={classes.controls}>
        <TextInput
          type="search"
          flex="1 1 9rem"
          aria-label={t("gradebook.find")}
          placeholder={t("gradebook.find")}
          leftSection={<Search size={18} />}
          value={sought}
          onChange={(event) => setSought(event.currentTarget.value)}
        />
        <GroupChoice classroom={id} value={group} onChange={(group) => choose({ group })} />
        <Checkbox
          mr="auto"
          label={t("gradebook.past")}
          checked={past}
          onChange={(event) => choose({ past: event.currentTarget.checked })}
        />
        <TableDownload path={`/api/classes/${id}/gradebook`} query={query} />
      </Group>
      <Loaded query={book}>{(found) => <Book {...found} sought={soughtSoon} />}</Loaded>
    </Stack>
  );
}

function Book({ assignments, students, sought }: Schemas["Gradebook"] & { sought: string }) {
  const { t } = useTranslation();
  const { id } = useClassroom();
  const { page: wanted, choose } = useChoices();
  if (students.length === 0 || assignments.length === 0)
    return <Empty hasStudents={students.length > 0} />;
  const text = sought.normalize("NFKC").toLowerCase();
  const found = students.filter((each) =>
    `${each.name} ${each.username}`.toLowerCase().includes(text),
  );
  if (found.length === 0)
    return <EmptyState py="lg" description={t("app.nothingFound", { q: sought })} />;
  const pages = Math.ceil(found.length / STUDENTS_PER_PAGE);
  const page = Math.min(wanted, pages);
  const shown = found.slice((page - 1) * STUDENTS_PER_PAGE, page * STUDENTS_PER_PAGE);
  return (
    <>
      <Grid key={page} classroom={id} assignments={assignments} students={shown} />
      <Pager pages={pages} page={page} onTurn={(page) => choose({ page })} />
      <Legend />
    </>
  );
}

function Empty({ hasStudents }: { hasStudents: boolean }) {
  const { t } = useTranslation();
  const { id } = useClassroom();
  const [to, why, step] = hasStudents
    ? ([`/classes/${id}`, "noAssignments", "toAssignments"] as const)
    : ([`/classes/${id}/students`, "noStudents", "addStudents"] as const);
  return (
    <EmptyState py="lg" description={t(`gradebook.${why}`)}>
      <Button component={Link} to={to}>
        {t(`gradebook.${step}`)}
      </Button>
    </EmptyState>
  );
}

function Legend() {
  const { t } = useTranslation();
  const marked: Cell = { status: "marked", grade: 85, automatic: false, late: false, work: null };
  const automatic: Cell = { ...marked, status: "to_mark", automatic: true };
  return (
    <Stack gap="xs" fz="sm" c="dimmed" role="group" aria-label={t("gradebook.legend")}>
      <Group gap="xs">
        <Group gap={4} wrap="nowrap">
          <Grade cell={marked} t={t} /> {t("gradebook.byTeacher")}
        </Group>
        <Group gap="xs" wrap="nowrap" mx="sm">
          <Grade cell={automatic} t={t} /> {t("gradebook.automatic")} ·{" "}
          {t("gradebook.status.to_mark")}
        </Group>
        <span>– {t("gradebook.notAssigned")}</span>
      </Group>
      <Text size="sm">{t("gradebook.rule")}</Text>
    </Stack>
  );
}
