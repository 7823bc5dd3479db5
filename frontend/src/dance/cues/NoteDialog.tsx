import { Autocomplete, Button, Group, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Dialog } from "../../app/Dialog";
import { ProblemAlert } from "../../app/ProblemAlert";
import { placeAt, type Chart, type Eight } from "../chart";
import { blankNoteFor, PARTS, useEightName, type MovementNote } from "./lines";

const MAX_LENGTH = 200;

interface Props {
  chart: Chart;
  note: MovementNote;
  onSave: (note: MovementNote) => Promise<unknown>;
  /** To the next eight's note, or with null away. */
  onMove: (note: MovementNote | null) => void;
}

export function NoteDialog({ chart, note, onSave, onMove }: Props) {
  const { t } = useTranslation();
  const nameOf = useEightName(chart);
  const [draft, setDraft] = useState(note);
  const place = placeAt(chart.eights, note.at_s);
  const [previous, next] = [chart.eights[place - 1]?.notes.at(-1), chart.eights[place + 1]];
  const following = next ? (next.notes[0] ?? blankNoteFor(next)) : null;
  const saving = useMutation({
    async mutationFn(then: MovementNote | null) {
      await onSave(PARTS.reduce((tidy, part) => ({ ...tidy, [part]: tidy[part].trim() }), draft));
      onMove(then);
    },
  });
  const written = chart.eights.flatMap(({ notes }) => notes);

  return (
    <Dialog title={nameOf(chart.eights[place] as Eight)} onClose={() => onMove(null)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          saving.mutate(following);
        }}
      >
        <Stack gap="sm">
          {PARTS.map((part, index) => (
            <Autocomplete
              key={part}
              size="md"
              label={t(`dance.cues.parts.${part}`)}
              placeholder={t(`dance.cues.examples.${part}`)}
              data={[...new Set(written.map((other) => other[part]).filter(Boolean))]}
              limit={5}
              openOnFocus={false}
              maxLength={MAX_LENGTH}
              value={draft[part]}
              onChange={(text) => setDraft({ ...draft, [part]: text })}
              data-autofocus={index === 0 || undefined}
            />
          ))}
          {previous && (
            <Button
              variant="subtle"
              px="xs"
              mr="auto"
              onClick={() => setDraft({ ...previous, at_s: note.at_s })}
            >
              {t("dance.cues.same")}
            </Button>
          )}
          <ProblemAlert problem={saving.error} />
          <Group grow>
            {following && (
              <Button variant="default" onClick={() => saving.mutate(null)}>
                {t("app.save")}
              </Button>
            )}
            <Button type="submit" px="xs" loading={saving.isPending}>
              {t(following ? "dance.cues.saveAndNext" : "app.save")}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
