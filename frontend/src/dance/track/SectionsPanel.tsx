import { ActionIcon, Button, Group, Paper, Stack, Text, TextInput } from "@mantine/core";
import { ChevronLeft, ChevronRight, Merge, Repeat, Scissors, type LucideIcon } from "lucide-react";
import { useTranslation } from "react-i18next";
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
  const maySplit = useRehearsed(rehearsal, ({ timeS }) => edits.maySplitAt(chart, timeS));
  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <Button
          variant="default"
          leftSection={<Scissors size={16} />}
          disabled={!maySplit}
          onClick={() => correct(edits.splitAt(rehearsal.state.timeS))}
        >
          {t("dance.sections.split")}
        </Button>
        <SectionsStanding analysis={analysis} correct={correct} />
      </Group>
      <Paper component="ol" withBorder className={classes.sections}>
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
              <TextInput
                key={label}
                aria-label={t("dance.sections.name", { number })}
                defaultValue={label}
                maxLength={MAX_LABEL_LENGTH}
                styles={{ input: { background: sectionTint(chart, section), paddingInline: 8 } }}
                onKeyDown={({ key, nativeEvent, currentTarget }) =>
                  key === "Enter" && !nativeEvent.isComposing && currentTarget.blur()
                }
                onBlur={({ currentTarget: input }) => {
                  input.value = input.value.trim() || label;
                  if (input.value !== label) correct(edits.renameSection(section, input.value));
                }}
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
