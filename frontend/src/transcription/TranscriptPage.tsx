import { Alert, Button, Group, NativeSelect, Paper, Stack, Text, Title } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Download, Ear, LibraryBig, Mic, Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate, useParams } from "react-router";
import { TEACHING, useUser } from "../accounts/session";
import { DeleteButton } from "../app/DeleteButton";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { musicXmlOf, previewOf, saveText, usePlaybackOf } from "../editor/requests";
import { useExplain } from "../i18n/explain";
import { JobProgress } from "../jobs/JobProgress";
import { RecordingPlayer } from "../media/RecordingPlayer";
import { ScorePlayer } from "../player/ScorePlayer";
import { usePlayer } from "../player/usePlayer";
import { SettingFields } from "./SettingFields";
import { changeTranscript, deleteTranscript, transcriptQuery } from "./transcripts";
import type { Changes, Transcript } from "./transcripts";

const METHODS = ["neural", "cepstral"] as const;
const FORMATS = { mid: "MIDI", musicxml: "MusicXML" };
const BUTTON = { variant: "default", px: "sm" } as const;

export function TranscriptPage() {
  const query = useQuery(transcriptQuery(useParams().id ?? ""));
  return <Loaded query={query}>{(found) => <Result key={found.id} transcript={found} />}</Loaded>;
}

function Result({ transcript }: { transcript: Transcript }) {
  const { id, title, job, recording, method, hearing } = transcript;
  const { t } = useTranslation();
  const explain = useExplain();
  const navigate = useNavigate();
  const changing = useMutation({
    mutationFn: (changes: Changes) => changeTranscript(id, changes),
    scope: { id },
  });
  const { tune, doubt } = hearing ?? {};
  const asked = changing.isPending ? changing.variables : undefined;
  const isEdited = !!tune && !tune.setting;
  return (
    <Page
      title={title}
      back={{ to: "/transcriptions", label: t("transcription.title") }}
      actions={
        <Button component={Link} to="/transcriptions" {...BUTTON} leftSection={<Mic size={16} />}>
          {t("transcription.again")}
        </Button>
      }
    >
      <JobProgress job={job} />
      {!isEdited && hearing && (doubt || !tune) && (
        <Alert
          color="gray"
          icon={<Ear />}
          title={t(tune ? "transcription.unsure" : "transcription.noNotes")}
        >
          {doubt && explain(doubt)}
        </Alert>
      )}
      {(recording.url || recording.removed_at) && (
        <Stack gap={4}>
          <Title order={2}>{t("transcription.recording")}</Title>
          <RecordingPlayer recording={recording} label={t("transcription.recording")} />
        </Stack>
      )}
      {tune && <Music jianpu={tune.jianpu} />}
      <ProblemAlert problem={changing.error} />
      {tune?.setting && (
        <SettingFields
          title={title}
          setting={tune.setting}
          corrections={asked?.corrections ?? (tune.corrections as Changes["corrections"]) ?? {}}
          onChange={changing.mutate}
        />
      )}
      {tune && <Actions id={id} jianpu={tune.jianpu} />}
      {isEdited ? (
        <Stack gap={4}>
          <Text size="sm" c="dimmed">
            {t("transcription.edited")}
          </Text>
          <DeleteButton
            title={t("transcription.discard")}
            warning={t("transcription.discardWarning")}
            onDelete={() => changeTranscript(id, { edited: "" })}
          />
        </Stack>
      ) : (
        recording.url && (
          <NativeSelect
            label={t("transcription.method")}
            description={t(
              asked?.method ? "transcription.listening" : "transcription.methodAdvice",
            )}
            inputWrapperOrder={["label", "input", "description"]}
            data={METHODS.map((value) => ({ value, label: t(`transcription.methods.${value}`) }))}
            value={asked?.method ?? method}
            onChange={({ target }) => changing.mutate({ method: target.value as typeof method })}
          />
        )
      )}
      <DeleteButton
        title={t("transcription.delete")}
        warning={t("humming.delete.warning")}
        onDelete={() =>
          deleteTranscript(id).then(() => navigate("/transcriptions", { replace: true }))
        }
      />
    </Page>
  );
}

function Music({ jianpu }: { jianpu: string }) {
  const { t } = useTranslation();
  const player = usePlayer(usePlaybackOf(jianpu).data);
  const preview = useQuery({
    queryKey: ["typed sheet", jianpu],
    queryFn: async () => ({ jianpu, sheet: (await previewOf(jianpu)).sheet }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  return (
    <Paper withBorder px="sm" pb="sm">
      <Title order={2} pt="sm">
        {t("transcription.notes")}
      </Title>
      <Loaded query={preview}>
        {(drawn) => (
          <ScorePlayer
            player={player}
            sheet={drawn.sheet}
            musicXml={() => musicXmlOf(drawn.jianpu)}
            titles="print"
          />
        )}
      </Loaded>
    </Paper>
  );
}

function Actions({ id, jianpu }: { id: string; jianpu: string }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const teaches = TEACHING.includes(useUser().role);
  const saving = useMutation({ mutationFn: () => saveText(jianpu) });
  const save = () =>
    saving.mutate(undefined, { onSuccess: (piece) => navigate(`/library/${piece.id}`) });
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Button component={Link} to="edit" px="sm" leftSection={<Pencil size={16} />}>
          {t("transcription.edit")}
        </Button>
        {teaches && (
          <Button
            {...BUTTON}
            leftSection={<LibraryBig size={16} />}
            loading={saving.isPending}
            onClick={save}
          >
            {t("transcription.save")}
          </Button>
        )}
        <Button.Group>
          {Object.entries(FORMATS).map(([suffix, format]) => (
            <Button
              key={suffix}
              {...BUTTON}
              component="a"
              href={`/api/transcriptions/${id}/file/${suffix}`}
              download
              aria-label={t("app.download", { format })}
              leftSection={<Download size={16} />}
            >
              {format}
            </Button>
          ))}
        </Button.Group>
      </Group>
      <ProblemAlert problem={saving.error} />
      {!teaches && (
        <Text size="sm" c="dimmed">
          {t("transcription.teachersAdd")}
        </Text>
      )}
    </Stack>
  );
}
