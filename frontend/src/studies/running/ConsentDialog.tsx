import { Checkbox, Divider, Stack, Text, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { nameOf } from "../../accounts/session";
import { api } from "../../api/client";
import { Dialog } from "../../app/Dialog";
import { Form } from "../../app/Form";
import { useAction } from "../../classrooms/Action";
import { formatMoment } from "../../i18n/format";
import { changingStudy, type Study, type Tracked } from "../studies";

interface Props {
  study: Study;
  student: Tracked;
  onClose: () => void;
}

/** One student's consent, and what a teacher may record for them. */
export function ConsentDialog({ study, student, onClose }: Props) {
  const { t, i18n } = useTranslation();
  const { run, refusal } = useAction();
  const { consent, guardian } = student;
  const params = { path: { id: study.id, student: student.student } };
  const route = "/api/studies/{id}/students/{student}";
  const isOpen = study.phase === "consent";
  const since = student.left_at ?? student.consented_at;
  return (
    <Dialog title={nameOf(student)} onClose={onClose}>
      <Stack>
        <div>
          <Text>
            {t(`studies.people.consent.${consent}`)}
            {since && ` · ${formatMoment(since, i18n.language)}`}
          </Text>
          {guardian && <Text>{t("studies.people.byGuardian", { name: guardian })}</Text>}
        </div>
        {isOpen && (
          <Checkbox
            size="md"
            label={t("studies.people.isMinor")}
            description={t("studies.people.minorAdvice")}
            checked={student.minor}
            onChange={({ target: { checked: minor } }) =>
              run(() => changingStudy(api.PUT(`${route}/minor`, { params, body: { minor } })))
            }
          />
        )}
        {isOpen && student.minor && consent !== "given" && (
          <Form
            names={["guardian"]}
            submitLabel={t("studies.people.recordConsent")}
            onSubmit={(body) =>
              changingStudy(api.POST(`${route}/consent`, { params, body })).then(onClose)
            }
          >
            {(field) => (
              <TextInput
                label={t("studies.people.guardian")}
                required
                withAsterisk={false}
                maxLength={150}
                {...field("guardian")}
              />
            )}
          </Form>
        )}
        {(consent === "given" || consent === "invited") && (
          <>
            <Divider />
            <Form
              names={[]}
              destructive
              submitLabel={t(`studies.people.leaving.${consent}.action`)}
              onSubmit={() =>
                changingStudy(api.POST(`${route}/withdraw`, { params })).then(onClose)
              }
            >
              {() => <Text size="sm">{t(`studies.people.leaving.${consent}.advice`)}</Text>}
            </Form>
          </>
        )}
      </Stack>
      {refusal}
    </Dialog>
  );
}
