import { Button, Group, List, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useExplain } from "../i18n/explain";
import classes from "./Feedback.module.css";
import { countRight, type Assessment } from "./verdicts";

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
