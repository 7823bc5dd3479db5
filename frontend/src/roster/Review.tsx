import { Alert, Button, Group, List, NativeSelect, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Columns3, Info } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Waiting } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import type { Classroom } from "../classrooms/classes";
import { useExplain } from "../i18n/explain";
import { ColumnChooser } from "./ColumnChooser";
import { Entries, Tally } from "./Entries";
import { changesNothing, importRoster, usePreview } from "./roster";
import type { Choice, Entry, Source } from "./roster";

interface Props {
  classroom: Classroom;
  source: Source;
  onImported: (students: Entry[]) => void;
  onCancel: () => void;
}

/** What a file would do to the class, with the means to correct how it is read. */
export function Review({ classroom, source, onImported, onCancel }: Props) {
  const { t } = useTranslation();
  const explain = useExplain();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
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
        <Title order={2} ref={heading} tabIndex={-1} miw={0} style={{ overflowWrap: "anywhere" }}>
          {source.file.name}
        </Title>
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
            <ColumnChooser preview={preview} busy={isFetching} onChoose={choose} />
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
