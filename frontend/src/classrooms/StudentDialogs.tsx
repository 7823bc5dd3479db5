import { Checkbox, EmptyState, NativeSelect, TextInput } from "@mantine/core";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { UsernameField } from "../accounts/fields";
import { api } from "../api/client";
import { Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { Loaded } from "../app/Loaded";
import { at, changing, useClasses, useClassroom, type Member } from "./classes";
import { NewClassButton } from "./NewClassButton";

export interface ChosenProps {
  students: Member[];
  onClose: () => void;
}

/** Stays open, ready for the next student. */
export function AddStudentDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const params = at(useClassroom());
  const first = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<string>();
  return (
    <Dialog title={t("classrooms.students.add")} onClose={onClose}>
      <Form
        names={["number", "name", "email"]}
        submitLabel={t("classrooms.students.submit")}
        doneLabel={outcome}
        onSubmit={async (body) => {
          const { admission } = await changing(
            api.POST("/api/classes/{id}/students", { params, body }),
          );
          setOutcome(t(`classrooms.students.admission.${admission}`, { number: body.number }));
          first.current?.focus();
        }}
      >
        {(field) => (
          <>
            <UsernameField
              ref={first}
              label={t("classrooms.students.number")}
              description={t("classrooms.students.numberAdvice")}
              autoComplete="off"
              data-autofocus
              {...field("number")}
            />
            <TextInput label={t("accounts.name")} autoComplete="off" {...field("name")} />
            <TextInput
              label={t("classrooms.students.email")}
              type="email"
              autoComplete="off"
              {...field("email")}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}

export function MoveDialog({ students, onClose }: ChosenProps) {
  const { t } = useTranslation();
  const classroom = useClassroom();
  async function move({ to, stay }: Record<"to" | "stay", string>) {
    const body = { students: students.map(({ id }) => id), to: Number(to), stay: Boolean(stay) };
    await changing(api.POST("/api/classes/{id}/students/move", { params: at(classroom), body }));
    onClose();
  }
  return (
    <Dialog title={t("classrooms.students.move")} onClose={onClose}>
      <Loaded query={useClasses()}>
        {(all) => {
          const others = all.filter(({ id, archived }) => id !== classroom.id && !archived);
          if (others.length === 0)
            return (
              <EmptyState description={t("classrooms.students.nowhere")}>
                <NewClassButton />
              </EmptyState>
            );
          return (
            <Form
              names={["to", "stay"]}
              onSubmit={move}
              submitLabel={t("classrooms.students.moveSubmit")}
            >
              {(field) => (
                <>
                  <NativeSelect
                    label={t("classrooms.students.moveTo", { count: students.length })}
                    description={t("classrooms.students.moveAdvice")}
                    data={others.map(({ id, name, term }) => ({
                      value: String(id),
                      label: term ? `${name} · ${term.name}` : name,
                    }))}
                    {...field("to")}
                  />
                  <Checkbox label={t("classrooms.students.stay")} {...field("stay")} />
                </>
              )}
            </Form>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
