import { Badge, Button, CloseButton, Group, NativeSelect, Paper, Stack, Text } from "@mantine/core";
import { Play } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "../../app/ProblemAlert";
import { formatClock } from "../../i18n/format";
import { Conversion } from "../../media/Conversion";
import { RecordingPlayer } from "../../media/RecordingPlayer";
import { useConversion, type Recording } from "../../media/recordings";
import { SendingProgress } from "../../upload/SendingProgress";
import { useSendings } from "../../upload/sendings";
import type { Standing } from "../assignments";
import { labelOf, type Person } from "../people";
import { TakeBackButton } from "../TakeBackButton";
import type { Batch, Entry } from "./useBatch";

interface Props {
  entry: Entry;
  batch: Batch;
  standings: Standing[];
}

const optionOf = (person: Person) => ({ value: String(person.id), label: labelOf(person) });

export function EntryCard({ entry, batch, standings }: Props) {
  const { t } = useTranslation();
  const { id, file, candidates, student, recording, take } = entry;
  const sending = useSendings()[id];
  const isBusy = batch.handingIn.isPending;
  const others = standings.filter((one) => !candidates.some(({ id }) => id === one.student.id));

  const owner = standings.find((one) => one.student.id === student);

  function doubt() {
    if (!student) return candidates.length ? candidates.length > 1 && "ambiguous" : "nobody";
    if (batch.entries.some((other) => other !== entry && other.student === student)) return "twice";
    if (owner?.work?.take) return "replaces";
  }
  const note = doubt();

  return (
    <Paper withBorder p="sm" role="group" aria-label={file.name}>
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap">
          <Text fw={500} miw={0}>
            {file.name}
          </Text>
          {take ? (
            <Badge flex="none">{t("assignments.bulk.handedIn")}</Badge>
          ) : (
            <CloseButton
              size="lg"
              disabled={isBusy}
              aria-label={t("upload.remove", { name: file.name })}
              onClick={() => batch.remove(entry)}
            />
          )}
        </Group>
        {take ? (
          <Group justify="space-between" wrap="nowrap">
            <Text>{owner && labelOf(owner.student)}</Text>
            <TakeBackButton onTakeBack={() => batch.takeBack(entry)} />
          </Group>
        ) : (
          <NativeSelect
            aria-label={t("assignments.bulk.whose")}
            disabled={isBusy}
            data={[
              { value: "", label: t("assignments.bulk.whose") },
              ...candidates.map(optionOf),
              ...others.map((one) => optionOf(one.student)),
            ]}
            value={student ?? ""}
            description={note && student && t(`assignments.bulk.${note}`)}
            error={note && !student && t(`assignments.bulk.${note}`)}
            inputWrapperOrder={["input", "description", "error"]}
            onChange={({ target }) =>
              batch.update(id, { student: Number(target.value) || undefined })
            }
          />
        )}
        {!recording && sending && <SendingProgress file={file} sending={sending} />}
        {sending?.refused && (
          <Button variant="default" onClick={() => batch.send(entry)}>
            {t("app.tryAgain")}
          </Button>
        )}
        {recording && (
          <Hearing recording={recording} onPlayable={() => batch.update(id, { playable: true })} />
        )}
        <ProblemAlert problem={entry.problem} />
      </Stack>
    </Paper>
  );
}

/** A button until it is pressed: forty players would each hold a connection open. */
function Hearing(props: { recording: Recording; onPlayable: () => void }) {
  const { t } = useTranslation();
  const [wanted, setWanted] = useState(false);
  const recording = useConversion(props.recording).data ?? props.recording;
  const tell = useEffectEvent(props.onPlayable);
  useEffect(() => void (recording.url && tell()), [recording.url]);
  if (!recording.url) return <Conversion recording={recording} />;
  if (wanted) return <RecordingPlayer recording={recording} autoPlay />;
  return (
    <Button
      variant="light"
      w="fit-content"
      leftSection={<Play size={16} />}
      onClick={() => setWanted(true)}
    >
      {t("assignments.bulk.listen", { length: formatClock(recording.duration_s ?? 0) })}
    </Button>
  );
}
