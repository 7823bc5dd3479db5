import { Loader, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams } from "react-router";
import { api } from "../../api/client";
import { DeleteButton } from "../../app/DeleteButton";
import { Dialog } from "../../app/Dialog";
import { Fold } from "../../app/Fold";
import { Form } from "../../app/Form";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { Row, Rows } from "../../app/Rows";
import { Section } from "../../app/Section";
import { ActionButton, useAction } from "../../classrooms/Action";
import { at } from "../../classrooms/classes";
import { EditButton } from "../../classrooms/EditButton";
import { useExplain } from "../../i18n/explain";
import { JobProgress } from "../../jobs/JobProgress";
import { hasEnded } from "../../jobs/state";
import { changing, useLesson, type Lesson } from "./lessons";
import { Segments } from "./Segments";
import { formatStretch } from "./stretches";

const METHODS = ["hmm-discriminative", "hmm-predictor"] as const;

export function LessonPage() {
  const { id = "" } = useParams();
  return <Loaded query={useLesson(id)}>{(lesson) => <LessonView lesson={lesson} />}</Loaded>;
}

function LessonView({ lesson }: { lesson: Lesson }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [renaming, setRenaming] = useState(false);
  const close = () => setRenaming(false);
  const { job } = lesson;
  const params = at(lesson);
  return (
    <Page
      title={lesson.title}
      lead={t("lessons.private")}
      back={{ to: "/dance/lessons", label: t("dance.tabs.lessons") }}
      actions={<EditButton name={lesson.title} onClick={() => setRenaming(true)} />}
    >
      <JobProgress job={job} />
      {hasEnded(job) && job.state !== "done" && (
        <ActionButton
          w="fit-content"
          action={() => changing(api.POST("/api/lessons/{id}/segment", { params }))}
        >
          {t("app.tryAgain")}
        </ActionButton>
      )}
      {job.state === "done" && <Segments lesson={lesson} />}
      {lesson.cuts.length > 0 && <Cuts cuts={lesson.cuts} />}
      {job.state === "done" && <MethodChoice lesson={lesson} />}
      <DeleteButton
        title={t("lessons.delete.title")}
        warning={t("lessons.delete.warning")}
        onDelete={async () => {
          await api.DELETE("/api/lessons/{id}", { params });
          await navigate("/dance/lessons");
        }}
      />
      {renaming && (
        <Dialog title={t("lessons.rename")} onClose={close}>
          <Form
            names={["title"]}
            submitLabel={t("app.save")}
            onSubmit={(body) =>
              changing(api.PUT("/api/lessons/{id}", { params, body })).then(close)
            }
          >
            {(field) => (
              <TextInput
                {...field("title")}
                label={t("lessons.title")}
                defaultValue={lesson.title}
                data-autofocus
              />
            )}
          </Form>
        </Dialog>
      )}
    </Page>
  );
}

function MethodChoice({ lesson }: { lesson: Lesson }) {
  const { t } = useTranslation();
  const { run, refusal } = useAction();
  return (
    <Fold title={t("lessons.otherMethod")}>
      <NativeSelect
        maw="24rem"
        label={t("lessons.method")}
        value={lesson.method}
        data={METHODS.map((value) => ({ value, label: t(`lessons.methods.${value}`) }))}
        onChange={({ currentTarget: { selectedIndex } }) => {
          const request = { params: at(lesson), body: { method: METHODS[selectedIndex] } };
          run(() => changing(api.POST("/api/lessons/{id}/segment", request)));
        }}
      />
      {refusal}
    </Fold>
  );
}

function Cuts({ cuts }: Pick<Lesson, "cuts">) {
  const { t } = useTranslation();
  const explain = useExplain();
  return (
    <Section title={t("lessons.cuts")}>
      <Rows label={t("lessons.cuts")}>
        {cuts.map(({ job, ...cut }) => (
          <Row
            key={cut.id}
            title={cut.title}
            to={cut.track ? `/dance/tracks/${cut.track}` : undefined}
            detail={
              <Stack gap={0}>
                {formatStretch(cut)}
                {job.error && <span role="alert">{explain(job.error)}</span>}
              </Stack>
            }
            after={!hasEnded(job) && <Loader size="sm" aria-label={t("lessons.cutting")} />}
          />
        ))}
      </Rows>
    </Section>
  );
}
