import { Button, NativeSelect, SimpleGrid, Stack, Text } from "@mantine/core";
import { TextInput, type ComboboxItem } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { ApiError } from "../../api/problem";
import { LeaveGuard, SAVED } from "../../app/LeaveGuard";
import { ProblemAlert } from "../../app/ProblemAlert";
import { useExplain } from "../../i18n/explain";
import { changeAssignment, createAssignment, type Assignment } from "../assignments";
import { changesBetween, termsOf, type Draft, type Fields } from "./draft";
import { ExerciseFields, FileFields, InstructionsField } from "./ExerciseFields";
import { usePicking } from "./PiecePicker";
import { RubricFields } from "./RubricFields";
import { AudienceField, RuleFields, TimeField } from "./TermFields";

interface Props {
  initial: Draft;
  existing?: Assignment;
  /** The piece to begin with. */
  offered?: NonNullable<Draft["version"]>;
  /** Given when the class is still to be chosen. */
  classChoices?: ComboboxItem[];
}

export function AssignmentForm({ existing, offered, classChoices, ...props }: Props) {
  const { t } = useTranslation();
  const explain = useExplain();
  const navigate = useNavigate();
  const [initial] = useState(props.initial);
  const [draft, setDraft] = useState(initial);
  const [uploads, setUploads] = useState(0);
  const [isTouched, setTouched] = useState(false);
  function change(changes: Partial<Draft>) {
    setDraft((old) => ({ ...old, ...changes }));
    setTouched(true);
  }
  const picking = usePicking(setDraft);
  const { mutate: pick } = picking;
  const { id: version, piece } = offered ?? {};
  useEffect(() => void (piece && pick({ piece, version })), [pick, piece, version]);

  const saving = useMutation({
    mutationFn: () =>
      existing
        ? changeAssignment(existing, changesBetween(initial, draft))
        : createAssignment(termsOf(draft)),
    onSuccess: ({ id }) => navigate(`/assignments/${id}`, SAVED),
  });
  const complaints = (saving.error instanceof ApiError && saving.error.refusal?.fields) || {};
  const fields: Fields = {
    draft,
    change,
    complaint: (name) => complaints[name]?.map(explain).join(" "),
  };
  const onBusy = (busy: boolean) => setUploads((count) => count + (busy ? 1 : -1));

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
      // The browser cannot point at a field that is folded away.
      onInvalid={({ target }) => (target as Element).closest("details")?.setAttribute("open", "")}
    >
      <Stack>
        {classChoices && (
          <NativeSelect
            label={t("assignments.class")}
            data={classChoices}
            value={draft.classroom}
            onChange={({ target }) =>
              change({ classroom: Number(target.value), group: null, student: null })
            }
          />
        )}
        <ExerciseFields {...fields} picking={picking} isSettled={!!existing?.submitted} />
        <TextInput
          label={t("assignments.form.title")}
          required
          withAsterisk={false}
          maxLength={200}
          value={draft.title}
          error={fields.complaint("title")}
          onChange={({ target }) => change({ title: target.value })}
        />
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <AudienceField {...fields} />
          <TimeField {...fields} name="due_at" />
        </SimpleGrid>
        <InstructionsField {...fields} />
        <Stack gap="xs">
          <FileFields {...fields} onBusy={onBusy} />
          <RubricFields {...fields} />
          <RuleFields {...fields} />
        </Stack>
        <ProblemAlert problem={saving.error} />
        {uploads > 0 && (
          <Text role="status" size="sm" c="dimmed">
            {t("assignments.form.uploading")}
          </Text>
        )}
        <Button type="submit" size="md" loading={saving.isPending} disabled={uploads > 0}>
          {t(existing ? "app.save" : "assignments.assign")}
        </Button>
      </Stack>
      {(isTouched || uploads > 0) && <LeaveGuard>{t("assignments.leaving.form")}</LeaveGuard>}
    </form>
  );
}
