import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { schoolClock } from "../i18n/format";
import { at, changing, useTerms, type Classroom, type Term } from "./classes";

const NEW_TERM = "new";

interface Props {
  /** Absent for a new class. */
  classroom?: Classroom;
  onSubmit: (body: { name: string; term: number | null }) => Promise<unknown>;
}

export function ClassForm({ classroom, onSubmit }: Props) {
  const { t } = useTranslation();
  // The form does not wait for them, since a dialog gives the focus only to a field that it opens with.
  const terms = useTerms().data ?? [];
  const [today] = useState(() => schoolClock(new Date()).slice(0, 10));
  const [chosen, choose] = useState(classroom && String(classroom.term?.id ?? ""));
  const current = terms.findLast(({ ends_on }) => ends_on >= today);
  const term = chosen ?? String(current?.id ?? "");
  return (
    <>
      <Form
        names={["name"]}
        onSubmit={({ name }) => onSubmit({ name, term: Number(term) || null })}
        submitLabel={t(classroom ? "app.save" : "classrooms.list.create")}
        doneLabel={classroom && t("app.saved")}
      >
        {(field) => (
          <>
            <TextInput
              label={t("classrooms.name")}
              defaultValue={classroom?.name}
              autoComplete="off"
              data-autofocus
              {...field("name")}
            />
            <NativeSelect
              form="none" // so that the form's reset after saving leaves the choice alone
              label={t("classrooms.terms.term")}
              value={term}
              onChange={(event) => choose(event.currentTarget.value)}
              data={[
                { value: "", label: t("classrooms.terms.none") },
                ...terms.map(({ id, name }) => ({ value: String(id), label: name })),
                { value: NEW_TERM, label: `${t("classrooms.terms.new")}…` },
              ]}
            />
          </>
        )}
      </Form>
      {term === NEW_TERM && <TermDialog onClose={(made) => choose(String(made?.id ?? ""))} />}
    </>
  );
}

export function TermDialog({ term, onClose }: { term?: Term; onClose: (saved?: Term) => void }) {
  const { t } = useTranslation();
  return (
    <Dialog
      title={term ? t("classrooms.edit", { name: term.name }) : t("classrooms.terms.new")}
      onClose={() => onClose()}
    >
      <Form
        names={["name", "starts_on", "ends_on"]}
        submitLabel={t("app.save")}
        onSubmit={async (body) => {
          const saving = term
            ? api.PUT("/api/terms/{id}", { params: at(term), body })
            : api.POST("/api/terms", { body });
          onClose(await changing<Term>(saving));
        }}
      >
        {(field) => (
          <>
            <TextInput
              label={t("classrooms.terms.name")}
              defaultValue={term?.name}
              data-autofocus
              {...field("name")}
            />
            <SimpleGrid cols={2}>
              {(["starts_on", "ends_on"] as const).map((day) => (
                <TextInput
                  key={day}
                  type="date"
                  required
                  withAsterisk={false}
                  label={t(`classrooms.terms.${day}`)}
                  defaultValue={term?.[day]}
                  {...field(day)}
                />
              ))}
            </SimpleGrid>
          </>
        )}
      </Form>
    </Dialog>
  );
}
