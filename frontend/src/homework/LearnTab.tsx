import { Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { Suspense, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "react-router";
import { Loaded } from "../app/Loaded";
import { KINDS } from "../assignments/kinds";
import { barsOf, excerptProps } from "../feedback/assigned";
import { DocumentViewer } from "../media/DocumentViewer";
import { RecordingPlayer } from "../media/RecordingPlayer";
import { ScorePlayer } from "../player/ScorePlayer";
import { usePlayer } from "../player/usePlayer";
import classes from "./Homework.module.css";
import { Rubric } from "./Rubric";
import type { Homework } from "./standing";
import { useMusic, type Music } from "./useMusic";

/** What the teacher gave. `?bar=N` loops one bar. */
export function LearnTab({ homework }: { homework: Homework }) {
  const music = useMusic(homework);
  const { Learn, byEar } = KINDS[homework.kind];
  const [params] = useSearchParams();
  const asked = Number(params.get("bar"));
  const bar = music.data?.passage.bars.some(({ position }) => position === asked) ? asked : null;
  return (
    <Stack gap="lg">
      {homework.instructions && <Text className={classes.words}>{homework.instructions}</Text>}
      <Suspense>{Learn && <Learn homework={homework} />}</Suspense>
      <Attached homework={homework} name="model_recording" />
      <Loaded query={music}>
        {(loaded) =>
          loaded &&
          (bar || !byEar?.(homework)) && (
            <Practice key={bar} homework={homework} music={loaded} bar={bar} />
          )
        }
      </Loaded>
      <Attached homework={homework} name="backing_track" />
      {homework.documents.length > 0 && <DocumentViewer documents={homework.documents} />}
      <Rubric criteria={homework.rubric} />
    </Stack>
  );
}

function Attached({
  homework,
  name,
}: {
  homework: Homework;
  name: "model_recording" | "backing_track";
}) {
  const title = useTranslation().t(`homework.${name}`);
  const recording = homework[name];
  if (!recording) return null;
  return (
    <Stack gap={4}>
      <Title order={2}>{title}</Title>
      <RecordingPlayer recording={recording} label={title} />
    </Stack>
  );
}

function Practice(props: { homework: Homework; music: Music; bar: number | null }) {
  const { homework, music, bar } = props;
  const { t } = useTranslation();
  const player = usePlayer(music.passage, { speed: homework.speed, loop: bar !== null });
  const { Diagram, fullScore } = KINDS[homework.kind];
  const paper = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (bar === null) return;
    paper.current?.scrollIntoView({ block: "center" });
    player.play();
  }, [player, bar]);

  const { first, last } = barsOf(homework);
  const lastBar = String(Math.min(last, music.sheet.bars.length));
  const what = [
    music.passage.parts.length > 1 &&
      !fullScore &&
      homework.other_hand === null &&
      music.passage.parts[homework.part]?.name,
    homework.line !== null && t("homework.line", { line: String(homework.line + 1) }),
    bar ? t("feedback.bar", { bar: String(bar) }) : t("notation.bars", { first, last: lastBar }),
  ];
  return (
    <Paper ref={paper} withBorder className={classes.music}>
      <Group justify="space-between" pt="xs" px={4}>
        <Text fw={600}>{what.filter(Boolean).join(" · ")}</Text>
        {bar && (
          <Button component={Link} to="." variant="subtle" size="compact-sm" preventScrollReset>
            {t("homework.wholePassage")}
          </Button>
        )}
      </Group>
      {music.ownLine && (
        <Text size="sm" c="dimmed" px={4}>
          {t("homework.ownLine")}
        </Text>
      )}
      <ScorePlayer
        {...excerptProps(homework, music.version)}
        {...(bar && { bars: { first: bar, last: bar } })}
        player={player}
        sheet={music.sheet}
        noteStyles={music.ownLine}
      />
      {Diagram && <Diagram assignment={homework} version={music.version} player={player} />}
    </Paper>
  );
}
