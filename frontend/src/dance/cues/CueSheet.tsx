import { ActionIcon, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { Pause, Printer, Repeat } from "lucide-react";
import { useState } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import { usePrinting } from "../../notation/usePrinting";
import { eightAt, type Chart, type Eight } from "../chart";
import { useRehearsed, type Rehearsal } from "../player/Rehearsal";
import { BySection, Timing } from "./BySection";
import classes from "./CueSheet.module.css";
import { blankNoteFor, useEightName, wordsOf, type MovementNote } from "./lines";
import { NoteDialog } from "./NoteDialog";
import { PrintedCues } from "./PrintedCues";

interface Props {
  title: string;
  chart: Chart;
  rehearsal: Rehearsal;
  /** Without it the sheet can only be read, played from and printed. */
  onNote?: (note: MovementNote) => Promise<unknown>;
}

/** A line for each eight, with the teacher's movement notes. While it is rendered, it is what the page prints. */
export function CueSheet({ title, chart, rehearsal, onNote }: Props) {
  const { t } = useTranslation();
  const nameOf = useEightName(chart);
  const [editing, setEditing] = useState<MovementNote | null>(null);
  const current = useRehearsed(rehearsal, ({ timeS }) => eightAt(chart, timeS));
  const playing = useRehearsed(rehearsal, (state) => state.playing);
  const printing = usePrinting();

  function line(eight: Eight) {
    const isPlaying = playing && eight === current;
    const notes = eight.notes.length || !onNote ? eight.notes : [blankNoteFor(eight)];
    return (
      <li className={classes.line} data-now={eight === current || undefined}>
        <ActionIcon
          size={40}
          variant="subtle"
          aria-label={isPlaying ? t("media.pause") : t("dance.loopNamed", { name: nameOf(eight) })}
          onClick={() => (isPlaying ? rehearsal.pause() : rehearsal.setLoop(eight))}
        >
          {isPlaying ? <Pause size={18} /> : <Repeat size={18} />}
        </ActionIcon>
        <div className={classes.name}>
          <b>{nameOf(eight)}</b>
          <Timing chart={chart} eight={eight} />
        </div>
        <div className={classes.notes}>
          {notes.map((note) => {
            const words = wordsOf(note).join(" · ");
            if (!onNote) return <p key={note.at_s}>{words}</p>;
            return (
              <button
                key={note.at_s}
                data-blank={!words || undefined}
                onClick={() => setEditing(note)}
              >
                {words || t("dance.cues.add")}
              </button>
            );
          })}
        </div>
      </li>
    );
  }

  return (
    <Stack gap="sm">
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" c="dimmed">
          {t(onNote ? "dance.cues.advice" : "dance.cues.readingAdvice")}
        </Text>
        <Button
          flex="none"
          variant="default"
          leftSection={<Printer size={16} />}
          onClick={() => print()}
        >
          {t("dance.cues.print")}
        </Button>
      </Group>
      <Paper component="ul" withBorder className={classes.lines} aria-label={t("dance.cues.title")}>
        <BySection chart={chart} line={line}>
          {(heading, background) => (
            <li className={classes.heading} style={{ background }}>
              {heading}
            </li>
          )}
        </BySection>
      </Paper>
      {editing && onNote && (
        <NoteDialog
          key={editing.at_s}
          chart={chart}
          note={editing}
          onSave={onNote}
          onMove={setEditing}
        />
      )}
      {printing && createPortal(<PrintedCues title={title} chart={chart} />, document.body)}
    </Stack>
  );
}
