import { ActionIcon, Button, FileButton, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle, useLocalStorage } from "@mantine/hooks";
import { ChevronLeft, Upload } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, Navigate } from "react-router";
import { useLimits } from "../accounts/session";
import { TooLargeError } from "../api/problem";
import { Loaded } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { KINDS } from "../assignments/kinds";
import { excerptProps } from "../feedback/assigned";
import { DocumentViewer } from "../media/DocumentViewer";
import { RecordingPlayer } from "../media/RecordingPlayer";
import { FollowedNotation } from "../player/FollowedNotation";
import { usePlayerState } from "../player/usePlayer";
import { Recorder } from "../recorder/Recorder";
import { RecordingLimits } from "../upload/RecordingField";
import classes from "./Homework.module.css";
import { useTakeOutbox } from "./requests";
import type { Homework } from "./standing";
import { Supports, supportsOffered } from "./Supports";
import { useAccompanist, type Support } from "./useAccompanist";
import { useMusic, type Music } from "./useMusic";

/** One screen that never scrolls as a whole: the music above, and the record button under the thumb. */
export function Studio({ homework }: { homework: Homework }) {
  const music = useMusic(homework);
  useDocumentTitle(`${homework.title} · MusEd`);
  if (!homework.is_current) return <Navigate to={`/homework/${homework.id}`} replace />;
  return <Loaded query={music}>{(loaded) => <Stand homework={homework} music={loaded} />}</Loaded>;
}

function Stand({ homework, music }: { homework: Homework; music: Music | null }) {
  const { t } = useTranslation();
  const { polyphonic, Preparation } = KINDS[homework.kind];
  const limits = useLimits();
  const outbox = useTakeOutbox();
  const [liked, setLiked] = useLocalStorage<Support[]>({
    key: "mused-supports",
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const supports = supportsOffered(homework, music).filter((name) => liked.includes(name));
  const { player, backing, written, start, finish } = useAccompanist(homework, music, supports);
  const counting = usePlayerState(player, ({ status }) => status === "counting");
  const [tooLarge, setTooLarge] = useState<TooLargeError | null>(null);
  const [kept, setKept] = useState(false);

  function keep(file: File | null) {
    if (!file) return;
    if (file.size > limits.recording_bytes) {
      return setTooLarge(new TooLargeError(file.name, limits.recording_bytes));
    }
    outbox.keep(file, { assignment: homework.id });
    setKept(true); // As state, so that a student who has gone elsewhere is not pulled back.
  }

  if (kept) return <Navigate to={`/homework/${homework.id}/takes`} replace />;
  return (
    <div className={classes.studio}>
      <Group gap={4} wrap="nowrap">
        <ActionIcon
          component={Link}
          to={`/homework/${homework.id}`}
          size={40}
          variant="subtle"
          aria-label={t("homework.studio.back")}
        >
          <ChevronLeft />
        </ActionIcon>
        <Title fz="lg" lineClamp={1} flex={1}>
          {homework.title}
        </Title>
        <Text role="status" fw={600} c="var(--voice)" flex="none">
          {counting && t("homework.studio.counting")}
        </Text>
      </Group>
      {Preparation && <Preparation assignment={homework} />}
      <Paper
        withBorder
        className={classes.stand}
        tabIndex={0}
        role="group"
        aria-label={t("homework.studio.music")}
      >
        <Stack gap="sm">
          {music ? (
            <FollowedNotation
              {...excerptProps(homework, music.version)}
              player={player}
              sheet={music.sheet}
              noteStyles={music.ownLine}
            />
          ) : (
            <Text className={classes.words}>{homework.instructions}</Text>
          )}
          <DocumentViewer documents={homework.documents} />
        </Stack>
      </Paper>
      <ProblemAlert problem={tooLarge} />
      <Recorder
        limitS={limits.recording_seconds}
        onStart={start}
        onRecorded={(file) => finish() && keep(file)}
        startLabel={t("upload.startRecording")}
        stopLabel={t(counting ? "app.cancel" : "upload.stopRecording")}
        written={written}
        pitchHidden={polyphonic || !homework.feedback_shown}
        settings={
          <Supports
            homework={homework}
            music={music}
            player={player}
            chosen={supports}
            onChange={setLiked}
          />
        }
        alternative={
          <>
            <FileButton onChange={keep}>
              {(opener) => (
                <Button {...opener} variant="subtle" px="xs" leftSection={<Upload size={18} />}>
                  {t("homework.studio.upload")}
                </Button>
              )}
            </FileButton>
            <div className={classes.limits}>
              <RecordingLimits />
            </div>
          </>
        }
      />
      {homework.backing_track && (
        <div hidden>
          <RecordingPlayer ref={backing} recording={homework.backing_track} />
        </div>
      )}
    </div>
  );
}
