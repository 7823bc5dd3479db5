import { Button, Checkbox, Group, NativeSelect, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { ProblemAlert } from "../app/ProblemAlert";
import { newDraft, termsOf, type Fields } from "../assignments/form/draft";
import { MusicFields } from "../assignments/form/MusicFields";
import { PiecePicker, usePicking } from "../assignments/form/PiecePicker";
import { TimeField } from "../assignments/form/TermFields";
import { startRound, type Rotation } from "./rounds";
import SubdivisionField from "./SubdivisionField";

/** It leaves room for the role, within the server's limit on a title. */
const PIECE_TITLE_LENGTH = 160;

interface Props {
  classroom: number;
  rotation: Rotation;
  onClose: () => void;
}

export function RoundForm({ classroom, rotation: { students }, onClose }: Props) {
  const { t } = useTranslation();
  const [draft, setDraft] = useState(() => newDraft(classroom));
  const [conductors, setConductors] = useState(Math.floor(students.length / 2));
  const [byVoice, setByVoice] = useState(false);
  const picking = usePicking(setDraft);
  const fields: Fields = {
    // With a part for each voice there is none to choose, as for a conductor.
    draft: { ...draft, kind: byVoice ? "conducting" : "singing" },
    change: (changes) => setDraft((old) => ({ ...old, ...changes })),
    complaint: () => undefined,
  };
  const title = draft.title.slice(0, PIECE_TITLE_LENGTH);
  const saving = useMutation({
    mutationFn: () =>
      startRound(classroom, {
        ...termsOf(draft),
        title: t("conducting.rounds.singingTitle", { title }),
        conducting_title: t("conducting.rounds.conductingTitle", { title }),
        conductors,
        by_voice: byVoice,
        subdivided: !!draft.options.subdivided,
      }),
    onSuccess: onClose,
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
    >
      <Stack>
        <NativeSelect
          autoFocus
          label={t("conducting.rounds.conductors")}
          description={students.slice(0, conductors).map(nameOf).join(" · ")}
          inputWrapperOrder={["label", "input", "description"]}
          data={students.slice(1).map((_, index) => String(index + 1))}
          value={conductors}
          onChange={({ target }) => setConductors(Number(target.value))}
        />
        <PiecePicker {...fields} picking={picking} isSettled={false} />
        {draft.version && (
          <>
            <MusicFields {...fields} version={draft.version.id} isSettled={false} />
            <Checkbox
              size="md"
              label={t("conducting.rounds.byVoice")}
              checked={byVoice}
              onChange={({ target }) => setByVoice(target.checked)}
            />
          </>
        )}
        <SubdivisionField {...fields} />
        <TimeField {...fields} name="due_at" />
        <ProblemAlert problem={saving.error} />
        <Group grow>
          <Button size="md" variant="default" onClick={onClose}>
            {t("app.cancel")}
          </Button>
          <Button type="submit" size="md" loading={saving.isPending} disabled={!draft.version}>
            {t("assignments.assign")}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
