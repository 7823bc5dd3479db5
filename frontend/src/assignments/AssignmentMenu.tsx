import { ActionIcon, Menu, NativeSelect, Text } from "@mantine/core";
import { Copy, Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import { DeleteDialog, Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { copyAssignment, deleteAssignment, type Assignment } from "./assignments";
import { useClassChoices } from "./useClassChoices";

interface Props {
  assignment: Assignment;
  /** How many students would lose takes, marks or comments with it. */
  withWork: number;
}

export function AssignmentMenu({ assignment, withWork }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [asking, setAsking] = useState<"copy" | "delete">();
  const close = () => setAsking(undefined);
  const { classroom, title } = assignment;

  async function remove() {
    await deleteAssignment(assignment, withWork > 0);
    await navigate(`/classes/${classroom.id}`, { replace: true });
  }

  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon size={40} variant="default" aria-label={t("assignments.menu")}>
            <Ellipsis size={20} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item component={Link} to="edit" leftSection={<Pencil size={16} />}>
            {t("assignments.edit")}
          </Menu.Item>
          <Menu.Item leftSection={<Copy size={16} />} onClick={() => setAsking("copy")}>
            {t("assignments.copy.title")}
          </Menu.Item>
          <Menu.Item
            c="var(--mantine-color-error)"
            leftSection={<Trash2 size={16} />}
            onClick={() => setAsking("delete")}
          >
            {t("app.delete")}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {asking === "copy" && <CopyDialog assignment={assignment} onClose={close} />}
      {asking === "delete" && (
        <DeleteDialog
          title={t("assignments.delete.title", { title })}
          onClose={close}
          onDelete={remove}
        >
          {withWork
            ? t("assignments.delete.withWork", { count: withWork })
            : t("assignments.delete.plain")}
        </DeleteDialog>
      )}
    </>
  );
}

function CopyDialog({ assignment, onClose }: { assignment: Assignment; onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const isOwn = ({ value }: { value: string }) => Number(value === `${assignment.classroom.id}`);
  const choices = useClassChoices()?.toSorted((one, other) => isOwn(one) - isOwn(other));

  async function copy({ classroom }: { classroom: string }) {
    const { id } = await copyAssignment(assignment, Number(classroom));
    await navigate(`/assignments/${id}`);
  }

  return (
    <Dialog title={t("assignments.copy.title")} onClose={onClose}>
      <Form names={["classroom"]} onSubmit={copy} submitLabel={t("assignments.copy.submit")}>
        {(field) => (
          <>
            <NativeSelect {...field("classroom")} label={t("assignments.class")} data={choices} />
            <Text size="sm" c="dimmed">
              {t("assignments.copy.advice")}
            </Text>
          </>
        )}
      </Form>
    </Dialog>
  );
}
