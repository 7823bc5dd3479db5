import { Button, Group, List, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useExplain } from "../i18n/explain";
import classes from "./Feedback.module.css";
import type strings from "./strings/en";
import { countRight, type Assessment } from "./verdicts";

/** An indicator under this share is one to work on. */
export const WEAK_SHARE = 0.6;

/** The score, and what to do next. */
export function Summary(props: { assessment: Assessment; onBar: (bar: number) => void }) {
  const { score, notes, extra_notes, practise_bars, remarks } = props.assessment;
  const { t } = useTranslation();
  const explain = useExplain();
  const right = countRight(notes);
  return (
    <Stack gap="sm">
      <Group gap="md" wrap="nowrap">
        <span className={classes.score}>{Math.round(score ?? 0)}</span>
        <div>
          <Text fw={600}>{t("feedback.score")}</Text>
          <Text size="sm" c="dimmed">
            {notes.length > 0 &&
              t("feedback.notesRight", { right: String(right), all: String(notes.length) })}{" "}
            {extra_notes > 0 && t("feedback.extraNotes", { count: extra_notes })}
          </Text>
        </div>
      </Group>
      {practise_bars.length > 0 && (
        <Group gap="xs" role="group" aria-label={t("feedback.practise")}>
          <Text size="sm" fw={600}>
            {t("feedback.practise")}
          </Text>
          {practise_bars.map((bar) => (
            <Button key={bar} variant="light" px="xs" onClick={() => props.onBar(bar)}>
              {t("feedback.bar", { bar: String(bar) })}
            </Button>
          ))}
        </Group>
      )}
      {remarks.length > 0 && (
        <List size="sm" spacing={2}>
          {remarks.map((remark, index) => (
            <List.Item key={index}>{explain(remark)}</List.Item>
          ))}
        </List>
      )}
    </Stack>
  );
}

export function Indicators({ shares }: { shares: Assessment["indicators"] }) {
  return (
    <SimpleGrid cols={{ base: 2, sm: 3 }} verticalSpacing="sm">
      {Object.entries(shares).map(([name, share]) => (
        <Meter key={name} name={name} share={share} />
      ))}
    </SimpleGrid>
  );
}

export function Meter({ name, share, flex }: { name: string; share: number; flex?: number }) {
  const label = useTranslation().t(
    `feedback.indicators.${name as keyof typeof strings.indicators}`,
  );
  const percent = Math.round(100 * share);
  return (
    <Stack gap={2} justify="flex-end" flex={flex}>
      <Group justify="space-between" align="flex-end" gap={4} wrap="nowrap">
        <Text size="sm">{label}</Text>
        <Text size="sm" fw={600} flex="none">
          {percent}%
        </Text>
      </Group>
      <Progress
        size="sm"
        value={percent}
        color={share < WEAK_SHARE ? "red" : undefined}
        aria-label={label}
      />
    </Stack>
  );
}
