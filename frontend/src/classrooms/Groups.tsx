import { Button, Checkbox, ScrollArea, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { DeleteDialog, Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { Row, Rows } from "../app/Rows";
import { Section } from "../app/Section";
import { labelOf } from "../assignments/people";
import { at, changing, useClassroom, useGroups, type ClassGroup, type Member } from "./classes";
import { EditButton } from "./EditButton";

export function Groups({ students }: { students: Member[] }) {
  const { t } = useTranslation();
  const { id, archived } = useClassroom();
  const groups = useGroups(id).data ?? [];
  const [editing, setEditing] = useState<{ group?: ClassGroup }>();
  if (groups.length === 0 && (archived || students.length === 0)) return null;
  return (
    <Section
      title={t("classrooms.groups.title")}
      lead={groups.length ? undefined : t("classrooms.groups.empty")}
      action={
        !archived && (
          <Button variant="default" onClick={() => setEditing({})}>
            {t("classrooms.groups.add")}
          </Button>
        )
      }
    >
      {groups.length > 0 && (
        <Rows label={t("classrooms.groups.title")}>
          {groups.map((group) => (
            <Row
              key={group.id}
              title={group.name}
              detail={t("classrooms.studentCount", { count: group.students.length })}
              after={
                !archived && <EditButton name={group.name} onClick={() => setEditing({ group })} />
              }
            />
          ))}
        </Rows>
      )}
      {editing && (
        <GroupDialog
          group={editing.group}
          students={students}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}

interface Props {
  /** Absent for a new group. */
  group?: ClassGroup;
  students: Member[];
  onClose: () => void;
}

function GroupDialog({ group, students, onClose }: Props) {
  const { t } = useTranslation();
  const classroom = useClassroom();
  const [members, setMembers] = useState(group?.students.map(String) ?? []);
  const [deleting, setDeleting] = useState(false);
  async function save({ name }: { name: string }) {
    const body = { name, students: members.map(Number) };
    await changing<ClassGroup>(
      group
        ? api.PUT("/api/groups/{id}", { params: at(group), body })
        : api.POST("/api/classes/{id}/groups", { params: at(classroom), body }),
    );
    onClose();
  }
  if (group && deleting) {
    return (
      <DeleteDialog
        title={group.name}
        onClose={onClose}
        onDelete={() => changing(api.DELETE("/api/groups/{id}", { params: at(group) }))}
      >
        {t("classrooms.groups.deleteAdvice")}
      </DeleteDialog>
    );
  }
  return (
    <Dialog
      title={group ? t("classrooms.edit", { name: group.name }) : t("classrooms.groups.add")}
      onClose={onClose}
    >
      <Form names={["name"]} onSubmit={save} submitLabel={t("app.save")}>
        {(field) => (
          <>
            <TextInput
              label={t("classrooms.name")}
              defaultValue={group?.name}
              autoComplete="off"
              data-autofocus
              {...field("name")}
            />
            <Checkbox.Group
              label={t("classrooms.groups.members")}
              size="md"
              value={members}
              onChange={setMembers}
            >
              <ScrollArea.Autosize mah="40vh" type="auto">
                <Stack gap="xs" p={4}>
                  {students.map((student) => (
                    <Checkbox
                      key={student.id}
                      value={String(student.id)}
                      label={labelOf(student)}
                    />
                  ))}
                </Stack>
              </ScrollArea.Autosize>
            </Checkbox.Group>
          </>
        )}
      </Form>
      {group && (
        <Button variant="subtle" color="red" fullWidth mt="sm" onClick={() => setDeleting(true)}>
          {t("classrooms.groups.delete")}
        </Button>
      )}
    </Dialog>
  );
}
