import { ActionIcon, Button, Group, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { useUser } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { ConfirmDialog, DeleteDialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { Listing, useListing } from "../app/Listing";
import { Panel } from "../app/Panel";
import { Row } from "../app/Rows";
import { Section } from "../app/Section";
import { labelOf } from "../assignments/people";
import { formatMoment } from "../i18n/format";
import { ActionButton, useAction } from "./Action";
import { at, changing, useClassroom, type Classroom } from "./classes";
import { ClassForm } from "./ClassForm";

const patch = (classroom: Classroom, body: Schemas["PatchedClassroomChangeRequest"]) =>
  api.PATCH("/api/classes/{id}", { params: at(classroom), body });

/** For a change after which this page is no longer the user's to see. */
function useLeaving() {
  const navigate = useNavigate();
  return async (change: Promise<unknown>) => {
    await change;
    await navigate("/classes");
    refresh("classes");
  };
}

export function SettingsTab() {
  const { t } = useTranslation();
  const classroom = useClassroom();
  return (
    <>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Panel title={t("classrooms.settings.details")}>
          <ClassForm classroom={classroom} onSubmit={(body) => changing(patch(classroom, body))} />
        </Panel>
        <Teachers />
      </SimpleGrid>
      <Ending />
      <AccessLog />
    </>
  );
}

function Teachers() {
  const { t } = useTranslation();
  const classroom = useClassroom();
  const user = useUser();
  const leaveAfter = useLeaving();
  const { run, refusal } = useAction();
  const [leaving, setLeaving] = useState(false);
  const { data: colleagues = [] } = useQuery({
    queryKey: ["users", "colleagues"],
    queryFn: () => bodyOf(api.GET("/api/colleagues")),
  });
  const ids = classroom.teachers.map(({ id }) => id);
  const others = colleagues.filter(({ id }) => !ids.includes(id));
  const remove = (teacher: number) =>
    patch(classroom, { teachers: ids.filter((id) => id !== teacher) });
  return (
    <Panel title={t("classrooms.settings.teachers")} lead={t("classrooms.settings.teachersAdvice")}>
      <Stack gap={4}>
        {classroom.teachers.map(({ id, name }) => (
          <Group key={id} justify="space-between" wrap="nowrap">
            <Text fw={500}>{name}</Text>
            {ids.length > 1 && (
              <ActionIcon
                variant="subtle"
                size="lg"
                aria-label={t("classrooms.settings.remove", { name })}
                onClick={() =>
                  id === user.id ? setLeaving(true) : run(() => changing(remove(id)))
                }
              >
                <X size={18} />
              </ActionIcon>
            )}
          </Group>
        ))}
      </Stack>
      {others.length > 0 && (
        <Form
          names={["teacher"]}
          submitLabel={t("classrooms.settings.add")}
          onSubmit={({ teacher }) =>
            changing(patch(classroom, { teachers: [...ids, Number(teacher)] }))
          }
        >
          {(field) => (
            <NativeSelect
              label={t("classrooms.settings.addTeacher")}
              required
              withAsterisk={false}
              data={[
                { value: "", label: t("classrooms.settings.choose") },
                ...others.map((other) => ({ value: String(other.id), label: labelOf(other) })),
              ]}
              {...field("teacher")}
            />
          )}
        </Form>
      )}
      {leaving && (
        <ConfirmDialog
          title={t("classrooms.settings.leave")}
          confirmLabel={t("classrooms.settings.leaveSubmit")}
          destructive
          onConfirm={() => leaveAfter(remove(user.id))}
          onClose={() => setLeaving(false)}
        >
          <Text>{t("classrooms.settings.leaveAdvice")}</Text>
        </ConfirmDialog>
      )}
      {refusal}
    </Panel>
  );
}

function Ending() {
  const { t } = useTranslation();
  const classroom = useClassroom();
  const leaveAfter = useLeaving();
  const [deleting, setDeleting] = useState(false);
  return (
    <Panel title={t("classrooms.settings.end")} lead={t("classrooms.settings.archiveAdvice")}>
      <Group gap="xs">
        <ActionButton action={() => changing(patch(classroom, { archived: !classroom.archived }))}>
          {t(classroom.archived ? "classrooms.settings.reopen" : "classrooms.settings.archive")}
        </ActionButton>
        <Button variant="subtle" color="red" onClick={() => setDeleting(true)}>
          {t("classrooms.settings.delete")}
        </Button>
      </Group>
      {deleting && (
        <DeleteDialog
          title={classroom.name}
          onClose={() => setDeleting(false)}
          onDelete={() => leaveAfter(api.DELETE("/api/classes/{id}", { params: at(classroom) }))}
        >
          {t("classrooms.settings.deleteAdvice")}
        </DeleteDialog>
      )}
    </Panel>
  );
}

function AccessLog() {
  const { t, i18n } = useTranslation();
  const classroom = useClassroom();
  const params = { ...at(classroom), query: useListing().paging };
  const log = useQuery({
    queryKey: ["classes", classroom.id, "log", params.query],
    queryFn: () => bodyOf(api.GET("/api/classes/{id}/log", { params })),
    placeholderData: keepPreviousData,
  });
  return (
    <Section title={t("classrooms.log.title")}>
      <Listing label={t("classrooms.log.title")} query={log} empty={t("classrooms.log.empty")}>
        {({ id, action, subject, by, created_at }) => (
          <Row
            key={id}
            title={t(`classrooms.log.${action}`, { name: subject })}
            detail={[formatMoment(created_at, i18n.language), by].filter(Boolean).join(" · ")}
          />
        )}
      </Listing>
    </Section>
  );
}
