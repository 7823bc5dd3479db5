import { ActionIcon, Button, Group, Paper, Stack, Text, TextInput } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { ChevronLeft, ChevronRight, Merge, Repeat, Scissors, type LucideIcon } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useStrayFocus } from "../../app/useStrayFocus";
import { formatClock } from "../../i18n/format";
import { sectionStretch, sectionTint } from "../chart";
import { useRehearsed, type Rehearsal } from "../player/Rehearsal";
import type { Analysis } from "../tracks";
import * as edits from "./edits";
import { Standing } from "./Settling";
import classes from "./Track.module.css";
import type { Correct } from "./useCorrecting";

const MAX_LABEL_LENGTH = 30;

interface Props {
  analysis: Analysis;
  correct: Correct;
  rehearsal: Rehearsal;
}

export function SectionsStanding({ analysis, correct }: { analysis: Analysis; correct?: Correct }) {
  const { t } = useTranslation();
  return (
    <Standing
      name={t("dance.sections.title")}
      standing={analysis.corrections.sections?.length ? "confirmed" : "guessed"}
      onConfirm={correct && (() => correct(({ chart }) => ({ sections: edits.startsOf(chart) })))}
      onReset={correct && (() => correct({ sections: [] }))}
    />
  );
}

export function SectionsPanel({ analysis, correct, rehearsal }: Props) {
  const { t } = useTranslation();
  const { chart } = analysis;
  const list = useStrayFocus<HTMLOListElement>(chart.sections.length);
  const maySplit = useRehearsed(rehearsal, ({ timeS }) => edits.maySplitAt(chart, timeS));
  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <Button
          variant="default"
          leftSection={<Scissors size={16} />}
          // It keeps the focus, for a teacher who presses Enter at each boundary as the track plays.
          data-disabled={!maySplit || undefined}
          aria-disabled={!maySplit}
          onClick={() => maySplit && correct(edits.splitAt(rehearsal.state.timeS))}
        >
          {t("dance.sections.split")}
        </Button>
        <SectionsStanding analysis={analysis} correct={correct} />
      </Group>
      <Paper
        ref={list}
        tabIndex={-1}
        aria-label={t("dance.sections.title")}
        component="ol"
        withBorder
        className={classes.sections}
      >
        {chart.sections.map(({ start_s, end_s, label }, section) => {
          const number = String(section + 1);
          const tool = (Icon: LucideIcon, name: string, act: () => void, disabled = !section) => (
            <ActionIcon
              size={36}
              variant="subtle"
              title={name}
              aria-label={name}
              style={{ visibility: disabled ? "hidden" : undefined }}
              onClick={act}
            >
              <Icon size={18} />
            </ActionIcon>
          );
          return (
            <li key={section}>
              <Name
                number={number}
                label={label}
                tint={sectionTint(chart, section)}
                onRename={(name) => correct(edits.renameSection(section, name))}
              />
              <Text size="xs" c="dimmed" px={6}>
                {formatClock(start_s)}–{formatClock(end_s)}
              </Text>
              {tool(ChevronLeft, t("dance.sections.earlier", { number }), () =>
                correct(edits.nudgeBoundary(section, -1)),
              )}
              {tool(ChevronRight, t("dance.sections.later", { number }), () =>
                correct(edits.nudgeBoundary(section, 1)),
              )}
              {tool(Merge, t("dance.sections.merge", { number }), () =>
                correct(edits.mergeWithPrevious(section)),
              )}
              {tool(
                Repeat,
                t("dance.loopNamed", { name: label }),
                () => rehearsal.setLoop(sectionStretch(chart, section)),
                false,
              )}
            </li>
          );
        })}
      </Paper>
      <Text size="sm" c="dimmed">
        {t("dance.sections.advice")}
      </Text>
    </Stack>
  );
}

function Name(props: {
  number: string;
  label: string;
  tint: string;
  onRename: (name: string) => void;
}) {
  const { number, label, tint, onRename } = props;
  const { t } = useTranslation();
  const [text, setText] = useState(label);
  useDidUpdate(() => setText(label), [label]);
  function save() {
    const name = text.trim() || label;
    setText(name);
    if (name !== label) onRename(name);
  }
  return (
    <TextInput
      aria-label={t("dance.sections.name", { number })}
      value={text}
      maxLength={MAX_LABEL_LENGTH}
      styles={{ input: { background: tint, paddingInline: 8 } }}
      onChange={({ target }) => setText(target.value)}
      onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && save()}
      onBlur={save}
    />
  );
}
