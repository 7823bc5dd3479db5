import { Stack, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Homework } from "../../homework/standing";
import { CueSheet } from "../cues/CueSheet";
import { useRehearsal } from "../player/Rehearsal";
import { TrackPlayer } from "../player/TrackPlayer";
import { SetTrack, type Danced } from "./SetTrack";

export function DanceLearning({ homework }: { homework: Homework }) {
  return <SetTrack homework={homework}>{(track) => <Rehearsing {...track} />}</SetTrack>;
}

function Rehearsing({ id, title, recording, chart }: Danced) {
  const { t } = useTranslation();
  const rehearsal = useRehearsal(chart);
  return (
    <Stack gap="sm">
      <TrackPlayer id={id} recording={recording} chart={chart} rehearsal={rehearsal} />
      <Title order={2}>{t("dance.cues.title")}</Title>
      <CueSheet title={title} chart={chart} rehearsal={rehearsal} />
    </Stack>
  );
}
