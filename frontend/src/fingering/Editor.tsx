import { Alert, Button, Group, List, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Notice, Schemas } from "../api/types";
import { useExplain } from "../i18n/explain";
import { playbackQuery } from "../library/versions";
import { usePrinting } from "../notation/usePrinting";
import { MusicStand } from "../player/MusicStand";
import { ScorePlayer } from "../player/ScorePlayer";
import { usePlayer, usePlayerState } from "../player/usePlayer";
import { LeaveGuard } from "../app/LeaveGuard";
import { ProblemAlert } from "../app/ProblemAlert";
import classes from "./Fingering.module.css";
import { KeyGuide } from "./KeyGuide";
import { standingOf, STYLES, stylesOf, type Locks, type Stop } from "./notes";
import { Palette } from "./Palette";
import { musicXmlOf, type Draft, type Instrument } from "./requests";
import { Saving } from "./Saving";
import { SchoolModel } from "./SchoolModel";
import { Settings } from "./Settings";
import { StringDiagram } from "./StringDiagram";
import { useCommands } from "./useCommands";
import { useDraft } from "./useDraft";

interface Props {
  piece: Schemas["PieceDetail"];
  opened: Draft;
  onInstrument: (instrument: Instrument) => void;
}

export function Editor({ piece, opened, onInstrument }: Props) {
  const { t } = useTranslation();
  const editing = useDraft(opened);
  const { draft } = editing;
  const { sheet, fingering, locks, stringing } = draft.view;
  const player = usePlayer(useSound(opened));
  const playing = usePlayerState(player, ({ status }) => status !== "stopped");
  const commands = useCommands(editing, player);
  const { stops, note } = commands;
  const noteStyles = useMemo(() => stylesOf(stops, locks), [stops, locks]);
  const printing = usePrinting();
  const notices = fingering?.notices ?? [];
  return (
    <>
      <Settings {...editing} onInstrument={onInstrument} />
      <Saving {...editing} piece={piece} />
      <ProblemAlert problem={editing.problem ?? draft.job.error}>
        <Button variant="default" onClick={editing.fingerAgain}>
          {t("app.tryAgain")}
        </Button>
      </ProblemAlert>
      {editing.problem && <LeaveGuard>{t("fingering.unsent")}</LeaveGuard>}
      <Unplayable notices={notices} tunable={!!stringing} />
      <MusicStand pb={0} onKeyDownCapture={commands.onNotationKey}>
        <ScorePlayer
          player={player}
          sheet={sheet}
          musicXml={() => musicXmlOf(draft)}
          titles="print"
          noteStyles={printing ? undefined : noteStyles}
          cursor={note && { notes: [note.id] }}
          onNoteClick={commands.select}
        />
        <Legend stops={stops} locks={locks} />
        <div
          className={classes.dock}
          data-editor
          data-playing={(playing && !!stringing) || undefined}
        >
          <Palette {...commands} notices={notices} />
          {stringing && fingering && (
            <StringDiagram
              player={player}
              stringing={stringing}
              notes={fingering.notes}
              resting={note}
            />
          )}
        </div>
      </MusicStand>
      {fingering && (
        <Text size="sm" c="dimmed" title={fingering.version}>
          {t("fingering.madeBy", {
            method: t(`fingering.methods.${fingering.method}`),
            model: draft.model_name || t("fingering.shipped"),
          })}
        </Text>
      )}
      <KeyGuide />
      <SchoolModel instrument={draft.instrument} onChange={editing.fingerAgain} />
    </>
  );
}

/** The piece as it will sound once saved, with the fingered parts on the instrument. */
function useSound({ version, instrument, view }: Draft) {
  const playback = useQuery(playbackQuery(version)).data;
  return useMemo(() => {
    const fingered = new Set(view.fingering?.notes.map(({ id }) => parseInt(id)));
    const parts = playback?.parts.map((part, at) =>
      fingered.has(at) ? { ...part, instrument } : part,
    );
    return playback && parts && { ...playback, parts };
  }, [playback, view, instrument]);
}

function Unplayable({ notices, tunable }: { notices: readonly Notice[]; tunable: boolean }) {
  const { t } = useTranslation();
  const explain = useExplain();
  if (!notices.length) return null;
  return (
    <Alert color="red" role="note">
      <details>
        <summary>{t("fingering.problems")}</summary>
        <List size="sm" my="xs">
          {notices.map((notice) => (
            <List.Item key={notice.message}>{explain(notice)}</List.Item>
          ))}
        </List>
        {tunable && t("fingering.tryTuning")}
      </details>
    </Alert>
  );
}

function Legend({ stops, locks }: { stops: Stop[]; locks: Locks }) {
  const { t } = useTranslation();
  const standings = stops.map((stop) => standingOf(stop, locks));
  return (
    <Group gap="md" my="xs" className={classes.legend}>
      {(Object.keys(STYLES) as (keyof typeof STYLES)[]).map((name) => (
        <Text key={name} size="xs">
          <b style={{ color: STYLES[name].colour }}>{STYLES[name].label}</b>{" "}
          {t(`fingering.standings.${name}`)} {standings.filter((each) => each === name).length}
        </Text>
      ))}
    </Group>
  );
}
