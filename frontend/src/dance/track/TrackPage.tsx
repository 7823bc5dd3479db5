import { ActionIcon, Alert, Button, Group, Stack, Tabs } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useParams, useSearchParams } from "react-router";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { ProblemAlert } from "../../app/ProblemAlert";
import { useShortcuts } from "../../app/useShortcuts";
import { useExplain } from "../../i18n/explain";
import { JobProgress } from "../../jobs/JobProgress";
import { CueSheet } from "../cues/CueSheet";
import { withNote, type MovementNote } from "../cues/lines";
import { SetAsWork } from "../exercise/SetAsWork";
import { stepEight } from "../player/Controls";
import { useRehearsal } from "../player/Rehearsal";
import { TrackPlayer } from "../player/TrackPlayer";
import { changed, isAnalysing, useTrack, type Analysis, type Track } from "../tracks";
import { BeatPanel } from "./BeatPanel";
import { Boundaries } from "./Boundaries";
import { Elements } from "./Elements";
import { SectionsPanel } from "./SectionsPanel";
import classes from "./Track.module.css";
import { analyseAgain, TrackMenu } from "./TrackMenu";
import { useCorrecting } from "./useCorrecting";

const TABS = ["elements", "beat", "sections", "cues"] as const;
const READERS_TABS = ["elements", "cues"] as const;

export function TrackPage() {
  const query = useTrack(useParams().id ?? "");
  return <Loaded query={query}>{(track) => <Shown key={track.id} track={track} />}</Loaded>;
}

function Shown({ track }: { track: Track }) {
  const { t } = useTranslation();
  const attempt = useMutation({
    mutationFn: (change: () => Promise<{ data?: Track }>) => changed(change()),
  });
  const { analysis, job } = track;
  return (
    <Page
      title={track.title}
      back={{ to: "/dance", label: t("dance.tabs.tracks") }}
      actions={
        <Group gap="xs" wrap="nowrap">
          {analysis && <SetAsWork track={track} />}
          <TrackMenu track={track} attempt={attempt.mutate} />
        </Group>
      }
    >
      <ProblemAlert problem={attempt.error} />
      {job && !(analysis && job.state === "cancelled") && <JobProgress job={job} />}
      {!analysis && !isAnalysing(track) && track.may_change && (
        <Button mr="auto" onClick={() => attempt.mutate(() => analyseAgain(track))}>
          {t("dance.menu.analyse")}
        </Button>
      )}
      {analysis && <Studio track={track} analysis={analysis} />}
    </Page>
  );
}

function Studio({ track, analysis }: { track: Track; analysis: Analysis }) {
  const { t } = useTranslation();
  const explain = useExplain();
  const { chart, findings } = analysis;
  const rehearsal = useRehearsal(chart);
  const correcting = useCorrecting(track);
  const correct = track.may_change ? correcting.mutate : undefined;
  const [params, setParams] = useSearchParams();
  const tabs = correct ? TABS : READERS_TABS;
  const tab = tabs.find((name) => name === params.get("tab")) ?? tabs[0];
  useShortcuts({
    " ": rehearsal.toggle,
    ArrowLeft: () => stepEight({ chart, rehearsal }, -1),
    ArrowRight: () => stepEight({ chart, rehearsal }, 1),
  });
  const saveNote = (note: MovementNote) =>
    correcting.mutateAsync(({ corrections }) => ({
      notes: withNote(corrections.notes ?? [], note),
    }));

  return (
    <Stack gap="sm">
      {findings.doubt && <Alert color="gray">{explain(findings.doubt)}</Alert>}
      {track.recording && (
        <TrackPlayer id={track.id} recording={track.recording} chart={chart} rehearsal={rehearsal}>
          {correct && tab === "sections" && (
            <Boundaries chart={chart} correct={correct} rehearsal={rehearsal} />
          )}
        </TrackPlayer>
      )}
      <Tabs
        value={tab}
        keepMounted={false}
        onChange={(to) =>
          setParams({ tab: to ?? tab }, { replace: true, preventScrollReset: true })
        }
      >
        <Group gap={4} wrap="nowrap" mb="sm">
          <Tabs.List flex={1} grow className={classes.tabs}>
            {tabs.map((name) => (
              <Tabs.Tab key={name} value={name}>
                {t(`dance.panels.${name}`)}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {correct && (
            <ActionIcon
              size={40}
              variant="default"
              title={t("dance.undo")}
              aria-label={t("dance.undo")}
              disabled={!correcting.canUndo}
              onClick={() => correcting.mutate("undo")}
            >
              <Undo2 size={18} />
            </ActionIcon>
          )}
        </Group>
        {correcting.error && (
          <div className={classes.problem}>
            <ProblemAlert problem={correcting.error} />
          </div>
        )}
        <Tabs.Panel value="elements">
          <Elements track={track} analysis={analysis} correct={correct} />
        </Tabs.Panel>
        {correct && (
          <>
            <Tabs.Panel value="beat">
              <BeatPanel analysis={analysis} correct={correct} rehearsal={rehearsal} />
            </Tabs.Panel>
            <Tabs.Panel value="sections">
              <SectionsPanel analysis={analysis} correct={correct} rehearsal={rehearsal} />
            </Tabs.Panel>
          </>
        )}
        <Tabs.Panel value="cues">
          <CueSheet
            title={track.title}
            chart={chart}
            rehearsal={rehearsal}
            onNote={correct && saveNote}
          />
        </Tabs.Panel>
      </Tabs>
    </Stack>
  );
}
