import { ActionIcon, Group, Text } from "@mantine/core";
import { Play } from "lucide-react";
import { useTranslation } from "react-i18next";
import classes from "./Feedback.module.css";
import type strings from "./strings/en";
import { pitchSignOf, type NoteResult } from "./verdicts";

interface Props {
  /** Those of the chosen note: one for each pass, and for each tone of a chord. */
  results: NoteResult[];
  /** Whether pitch was judged in the take. */
  pitched: boolean;
  /** For a take that has a recording. */
  onHear?: (result: NoteResult) => void;
}

/** What was heard of one note, in words. */
export function NoteDetail({ results, pitched, onHear }: Props) {
  const { t } = useTranslation();
  const onsets = [...new Set(results.map((result) => result.onset_beats))];

  function describe(result: NoteResult): string {
    const { bar, cents, timing, timing_ms: lateMs, techniques } = result;
    const amount = (value: number) => ({ amount: String(Math.abs(Math.round(value))) });
    const pass = String(onsets.indexOf(result.onset_beats) + 1);
    return [
      t("feedback.bar", { bar: String(bar) }),
      onsets.length > 1 && t("feedback.pass", { pass }),
      t(`feedback.signs.${pitchSignOf(result)}`),
      cents !== null && t(cents < 0 ? "feedback.centsBelow" : "feedback.centsAbove", amount(cents)),
      timing === "on_time" && t("feedback.onTime"),
      timing && timing !== "on_time" && t(`feedback.${timing}By`, amount(lateMs ?? 0)),
      ...techniques.map((name) =>
        t(`feedback.techniques.${name as keyof typeof strings.techniques}`),
      ),
    ]
      .filter(Boolean)
      .join(" · ");
  }

  return (
    <div role="status" className={classes.detail} data-chosen={results.length > 0 || undefined}>
      {!results.length && (
        <Text size="sm" c="dimmed">
          {t(pitched ? "feedback.tapANote" : "feedback.tapForTiming")}
        </Text>
      )}
      {results.map((result, index) => (
        <Group key={index} gap="xs" wrap="nowrap" justify="space-between">
          <Text size="sm">{describe(result)}</Text>
          {onHear && result.heard_s !== null && (
            <ActionIcon
              variant="light"
              size="lg"
              aria-label={t("feedback.hearNote")}
              onClick={() => onHear(result)}
            >
              <Play size={16} fill="currentColor" />
            </ActionIcon>
          )}
        </Group>
      ))}
    </div>
  );
}
