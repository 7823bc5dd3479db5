import { Alert, Button, Group, List, NativeSelect, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Columns3, Info } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Waiting } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { useClassroom } from "../classrooms/classes";
import { useExplain } from "../i18n/explain";
import { ColumnChooser } from "./ColumnChooser";
import { Entries, Tally } from "./Entries";
import { changesNothing, importRoster, usePreview } from "./roster";
import type { Choice, Entry, Source } from "./roster";
import { StepHeading } from "./StepHeading";

interface Props {
  source: Source;
  onImported: (students: Entry[]) => void;
  onCancel: () => void;
}

/** What a file would do to the class, with the means to correct how it is read. */
export function Review({ source, onImported, onCancel }: Props) {
  const { t } = useTranslation();
  const explain = useExplain();
  const classroom = useClassroom();
  const [choice, setChoice] = useState<Choice>({});
  const [choosing, setChoosing] = useState(false);
  const { data: preview, error, isPending, isFetching } = usePreview(classroom, source, choice);
  const saving = useMutation({
    mutationFn: () => importRoster(classroom, source, choice),
    onSuccess: (students) => onImported(students),
  });
  const asking = preview?.problem?.code === "roster_columns_unknown";
  const changes = preview?.students.filter((student) => !changesNothing(student)).length ?? 0;

  function choose(next: Choice) {
    setChoosing(true);
    setChoice(next);
  }

  return (
    <Stack>
      <Group justify="space-between" wrap="nowrap">
        <StepHeading>{source.file.name}</StepHeading>
        <Button variant="default" flex="none" onClick={onCancel}>
          {t("roster.startAgain")}
        </Button>
      </Group>
      {isPending && <Waiting />}
      <ProblemAlert problem={error ?? (asking ? null : preview?.problem)} />
      {preview && (
        <>
          {preview.sheets.length > 1 && (
            <NativeSelect
              label={t("roster.sheet")}
              data={[{ value: "", label: t("roster.allSheets") }, ...preview.sheets]}
              value={choice.sheet ?? ""}
              onChange={({ target }) => setChoice({ sheet: target.value || undefined })}
            />
          )}
          {asking || choosing ? (
            <ColumnChooser preview={preview} choice={choice} onChoose={choose} />
          ) : (
            <Button
              variant="subtle"
              w="fit-content"
              leftSection={<Columns3 size={18} />}
              onClick={() => setChoosing(true)}
            >
              {t("roster.columns.change")}
            </Button>
          )}
          {preview.warnings.length > 0 && (
            <Alert color="yellow" role="note" icon={<Info />}>
              <List size="sm" spacing={4} listStyleType="none" p={0}>
                {preview.warnings.map((warning, index) => (
                  <List.Item key={index}>{explain(warning)}</List.Item>
                ))}
              </List>
            </Alert>
          )}
          {preview.students.length > 0 && (
            <>
              <Tally students={preview.students} />
              <ProblemAlert problem={saving.error} />
              {changes ? (
                <Button
                  size="md"
                  loading={saving.isPending}
                  disabled={isFetching}
                  onClick={() => saving.mutate()}
                >
                  {t("roster.import", { count: changes })}
                </Button>
              ) : (
                <Text>{t("roster.nothingNew")}</Text>
              )}
              <Entries key={JSON.stringify(choice)} students={preview.students} />
            </>
          )}
        </>
      )}
    </Stack>
  );
}
