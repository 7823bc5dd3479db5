import { Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useLimits } from "../accounts/session";
import { KINDS } from "../assignments/kinds";
import { excerptProps } from "../feedback/assigned";
import { DocumentViewer } from "../media/DocumentViewer";
import { RecordingPlayer } from "../media/RecordingPlayer";
import { FollowedNotation } from "../player/FollowedNotation";
import type { Player } from "../player/Player";
import { usePlayerState } from "../player/usePlayer";
import { Recorder } from "../recorder/Recorder";
import classes from "./Homework.module.css";
import type { StudioProps } from "./Studio";
import { Stand, StudioFrame } from "./StudioFrame";
import { Supports, supportsOffered } from "./Supports";
import { UploadButton } from "./UploadButton";
import { useAccompanist, type Support } from "./useAccompanist";

interface Props extends StudioProps {
  /** Above the music. */
  children?: ReactNode;
  /** There too, for controls of the accompaniment. */
  tools?: (player: Player) => ReactNode;
  /** In place of the notation. */
  stand?: (player: Player) => ReactNode;
}

/** The music above, and the record button under the thumb. */
export function RecordingStudio({ homework, music, onRecording, children, tools, stand }: Props) {
  const { t } = useTranslation();
  const { polyphonic, Preparation } = KINDS[homework.kind];
  const limits = useLimits();
  const [liked, setLiked] = useLocalStorage<Support[]>({
    key: "mused-supports",
    defaultValue: [],
    getInitialValueInEffect: false,
  });
  const supports = supportsOffered(homework, music).filter((name) => liked.includes(name));
  const { player, backing, written, start, finish } = useAccompanist(homework, music, supports);
  const counting = usePlayerState(player, ({ status }) => status === "counting");

  return (
    <StudioFrame homework={homework} status={counting && t("homework.studio.counting")}>
      {children}
      {tools?.(player)}
      {Preparation && <Preparation assignment={homework} />}
      <Stand>
        <Stack gap="sm">
          {stand ? (
            stand(player)
          ) : music ? (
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
      </Stand>
      <Recorder
        limitS={limits.recording_seconds}
        onStart={start}
        onRecorded={(file) => finish() && onRecording(file)}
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
        alternative={<UploadButton onChosen={onRecording} />}
      />
      {homework.backing_track && (
        <div hidden>
          <RecordingPlayer ref={backing} recording={homework.backing_track} />
        </div>
      )}
    </StudioFrame>
  );
}
