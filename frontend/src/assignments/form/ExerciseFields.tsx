/** The fields that an assignment shares with a study's test. */

import { Textarea } from "@mantine/core";
import { Suspense } from "react";
import { useTranslation } from "react-i18next";
import { ChipField } from "../../app/ChipField";
import { Fold } from "../../app/Fold";
import { DocumentsField } from "../../upload/DocumentsField";
import { RecordingField } from "../../upload/RecordingField";
import { KIND_NAMES, KINDS } from "../kinds";
import { WHOLE_PIECE, type Draft, type Fields } from "./draft";
import { MusicFields } from "./MusicFields";
import { PiecePicker, type usePicking } from "./PiecePicker";
import { useRubricTemplate } from "./RubricFields";

interface Props extends Fields {
  picking: ReturnType<typeof usePicking>;
  isSettled: boolean;
}

/** The kind, the music, and the kind's own options. */
export function ExerciseFields({ picking, isSettled, ...fields }: Props) {
  const { draft, change } = fields;
  const { t } = useTranslation();
  const templateFor = useRubricTemplate();
  const { Options, piece } = KINDS[draft.kind];

  function chooseKind(kind: Draft["kind"]) {
    const untouched = [[], templateFor(draft.kind)].some(
      (rubric) => JSON.stringify(rubric) === JSON.stringify(draft.rubric),
    );
    change({
      kind,
      options: {},
      ...(untouched && { rubric: KINDS[kind].byRubric ? templateFor(kind) : [] }),
      ...(KINDS[kind].piece === "none" && { ...WHOLE_PIECE, version: null }),
    });
  }

  return (
    <>
      <ChipField
        label={t("assignments.form.kind")}
        description={t(`assignments.kinds.${draft.kind}.advice`)}
        choices={KIND_NAMES}
        nameOf={(kind) => t(`assignments.kinds.${kind}.name`)}
        value={draft.kind}
        disabled={isSettled}
        onChange={chooseKind}
      />
      {piece !== "none" && <PiecePicker {...fields} picking={picking} isSettled={isSettled} />}
      {draft.version && (
        <MusicFields {...fields} version={draft.version.id} isSettled={isSettled} />
      )}
      <Suspense>{Options && <Options {...fields} />}</Suspense>
    </>
  );
}

export function InstructionsField(fields: Fields) {
  const { draft, change } = fields;
  const { t } = useTranslation();
  return (
    <Textarea
      size="md"
      label={t("assignments.form.instructions")}
      autosize
      minRows={2}
      maxLength={5000}
      value={draft.instructions}
      error={fields.complaint("instructions")}
      onChange={({ target }) => change({ instructions: target.value })}
    />
  );
}

export function FileFields({
  draft,
  change,
  onBusy,
}: Fields & { onBusy: (busy: boolean) => void }) {
  const { t } = useTranslation();
  return (
    <Fold title={t("assignments.form.files")} gist={t("assignments.form.filesGist")}>
      {(["model_recording", "backing_track"] as const).map((name) => (
        <RecordingField
          key={name}
          label={t(`assignments.form.${name}`)}
          value={draft[name]}
          onChange={(recording) => change({ [name]: recording })}
          onBusy={onBusy}
        />
      ))}
      <DocumentsField
        label={t("assignments.form.documents")}
        value={draft.documents}
        onChange={(documents) => change({ documents })}
        onBusy={onBusy}
      />
    </Fold>
  );
}
