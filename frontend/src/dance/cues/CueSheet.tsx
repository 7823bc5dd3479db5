import { ActionIcon, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { Pause, Printer, Repeat } from "lucide-react";
import { Fragment, useState, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import { formatClock } from "../../i18n/format";
import { usePrinting } from "../../notation/usePrinting";
import { eightAt, numbersIn, sectionStretch, sectionTint, type Chart, type Eight } from "../chart";
import { metreLabel } from "../naming";
import { useRehearsed, type Rehearsal } from "../player/Rehearsal";
import classes from "./CueSheet.module.css";
import { blankNoteFor, PARTS, useEightName, wordsOf, type MovementNote } from "./lines";
import { NoteDialog } from "./NoteDialog";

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
      {printing && createPortal(<Printed title={title} chart={chart} />, document.body)}
    </Stack>
  );
}

function Timing({ chart, eight }: { chart: Chart; eight: Eight }) {
  const { t } = useTranslation();
  const count = eight.beats_s.length;
  return (
    <small>
      {formatClock(eight.start_s)}
      {count > 0 && count !== chart.counts_per_eight && ` · ${t("dance.cues.counts", { count })}`}
    </small>
  );
}

function BySection(props: {
  chart: Chart;
  line: (eight: Eight) => ReactNode;
  children: (heading: ReactNode, tint: string) => ReactNode;
}) {
  const { chart, line, children } = props;
  const { t } = useTranslation();
  function heading(section: number) {
    const stretch = sectionStretch(chart, section);
    const count = numbersIn(chart, stretch).length;
    const text = (
      <>
        <b>{chart.sections[section]?.label}</b> {formatClock(stretch.start_s)}–
        {formatClock(stretch.end_s)}
        {count > 0 &&
          ` · ${t(chart.counts_per_eight === 6 ? "dance.sixes" : "dance.eights", { count })}`}
      </>
    );
    return children(text, sectionTint(chart, section));
  }
  return chart.eights.map((eight, index) => (
    <Fragment key={index}>
      {eight.section !== chart.eights[index - 1]?.section && heading(eight.section)}
      {line(eight)}
    </Fragment>
  ));
}

function Printed({ title, chart }: Pick<Props, "title" | "chart">) {
  const { t } = useTranslation();
  const nameOf = useEightName(chart);
  const facts = [
    chart.tempo_bpm && t("dance.bpm", { bpm: String(Math.round(chart.tempo_bpm)) }),
    chart.beats_per_bar && metreLabel(chart.beats_per_bar),
    formatClock(chart.duration_s),
    chart.sections.map(({ label }) => label).join(" – "),
  ];
  const line = (eight: Eight) => (
    <tr>
      <th scope="row">
        {nameOf(eight)} <Timing chart={chart} eight={eight} />
      </th>
      {PARTS.map((part) => (
        <td key={part}>{eight.notes.map((note) => note[part]).join("\n")}</td>
      ))}
    </tr>
  );
  return (
    <article className={classes.printed}>
      <h1>{title}</h1>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      <table>
        <thead>
          <tr>
            <th>{t("dance.cues.place")}</th>
            {PARTS.map((part) => (
              <th key={part}>{t(`dance.cues.parts.${part}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          <BySection chart={chart} line={line}>
            {(heading) => (
              <tr className={classes.band}>
                <td colSpan={1 + PARTS.length}>{heading}</td>
              </tr>
            )}
          </BySection>
        </tbody>
      </table>
    </article>
  );
}
