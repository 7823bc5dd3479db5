import { Group } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { metreLabel, METRES, type Metre } from "../naming";
import type { Analysis } from "../tracks";
import { Choice, Fact, Standing, standingOf } from "./Settling";
import type { Correct } from "./useCorrecting";

export function TempoAndMetre({ analysis, correct }: { analysis: Analysis; correct?: Correct }) {
  const { t } = useTranslation();
  const { chart, findings, corrections } = analysis;
  const name = t("dance.tempo");
  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Fact name={name}>
          {chart.tempo_bpm
            ? t("dance.bpm", { bpm: String(Math.round(chart.tempo_bpm)) })
            : t("dance.beat.noPulse")}
        </Fact>
        <Standing
          name={name}
          standing={standingOf(corrections.tempo_bpm, findings.tempo_bpm)}
          onConfirm={
            correct && chart.tempo_bpm ? () => correct({ tempo_bpm: chart.tempo_bpm }) : undefined
          }
          onReset={correct && (() => correct({ tempo_bpm: null, tap_s: null }))}
        />
      </Group>
      <Choice
        name={t("dance.metre")}
        choices={METRES.map(String)}
        labelOf={(metre) => metreLabel(Number(metre))}
        found={findings.beats_per_bar?.toString() ?? null}
        settled={corrections.beats_per_bar?.toString()}
        onSettle={
          correct && ((metre) => correct({ beats_per_bar: (Number(metre) as Metre) || null }))
        }
      />
    </>
  );
}
