import { Button, Group, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Rehearsal } from "../player/Rehearsal";
import type { Analysis } from "../tracks";
import { FASTEST_BPM, fitTaps, markBar, markOne, SLOWEST_BPM } from "./edits";
import { Fact, Standing } from "./Settling";
import { TempoAndMetre } from "./TempoAndMetre";
import type { Correct } from "./useCorrecting";

const FEWEST_TAPS = 4;

interface Props {
  analysis: Analysis;
  correct: Correct;
  rehearsal: Rehearsal;
}

export function BeatPanel(props: Props) {
  const { analysis, correct, rehearsal } = props;
  const { t } = useTranslation();
  const tempoBpm = analysis.chart.tempo_bpm ?? 0;
  const { bars_s = [], ones_s = [] } = analysis.corrections;
  const marks = bars_s.length + ones_s.length;
  const scale = (name: "halve" | "double", factor: number) => (
    <Button
      h={44}
      px={4}
      variant="default"
      disabled={!isTempo(tempoBpm * factor)}
      onClick={() => correct(({ chart }) => ({ tempo_bpm: (chart.tempo_bpm ?? 0) * factor }))}
    >
      {t(`dance.beat.${name}`)}
    </Button>
  );
  const mark = (name: "barHere" | "oneHere", edit: typeof markBar) => (
    <Button
      h={44}
      px={4}
      variant="default"
      disabled={!tempoBpm}
      onClick={() => correct(edit(rehearsal.state.timeS))}
    >
      {t(`dance.beat.${name}`)}
    </Button>
  );
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }}>
      <Paper withBorder p="sm">
        <Stack gap="xs">
          <SimpleGrid cols={2} spacing="xs">
            {mark("barHere", markBar)}
            {mark("oneHere", markOne)}
            {scale("halve", 0.5)}
            {scale("double", 2)}
          </SimpleGrid>
          <Tapping {...props} />
          <Text size="sm" c="dimmed">
            {t("dance.beat.advice")}
          </Text>
        </Stack>
      </Paper>
      <Paper withBorder p="sm">
        <Stack gap="xs">
          <TempoAndMetre analysis={analysis} correct={correct} />
          {marks > 0 && (
            <Group justify="space-between" wrap="nowrap">
              <Fact name={t("dance.beat.marks")}>{String(marks)}</Fact>
              <Standing
                name={t("dance.beat.marks")}
                standing="corrected"
                onReset={() => correct({ bars_s: [], ones_s: [] })}
              />
            </Group>
          )}
        </Stack>
      </Paper>
    </SimpleGrid>
  );
}

const isTempo = (bpm: number) => bpm >= SLOWEST_BPM && bpm <= FASTEST_BPM;

/** Taps along with the music are timed by the recording, so they give its own tempo however it is slowed. */
function Tapping({ correct, rehearsal }: Props) {
  const { t } = useTranslation();
  const [taps, setTaps] = useState({ timesS: [] as number[], along: false });
  const { tempoBpm, beatAtS } = fitTaps(taps.timesS);
  const ready = taps.timesS.length >= FEWEST_TAPS && isTempo(tempoBpm);

  function tap({ timeStamp }: { timeStamp: number }) {
    const { playing: along, timeS } = rehearsal.state;
    const nowS = along ? timeS : timeStamp / 1000;
    const gapS = nowS - (taps.timesS.at(-1) ?? -Infinity);
    const goesOn = along === taps.along && gapS > 0 && gapS <= 60 / SLOWEST_BPM;
    setTaps({ timesS: [...(goesOn ? taps.timesS : []), nowS], along });
  }

  return (
    <SimpleGrid cols={2} spacing="xs">
      <Button
        h={56}
        px="xs"
        variant="light"
        style={{ touchAction: "manipulation" }}
        // A finger comes down on the beat, and a click comes only when it lifts.
        onPointerDown={tap}
        onClick={(event) => event.detail === 0 && tap(event)}
      >
        {t("dance.beat.tap")} {taps.timesS.length > 0 && `· ${taps.timesS.length}`}
      </Button>
      <Button
        h={56}
        px="xs"
        disabled={!ready}
        onClick={() => {
          correct({ tempo_bpm: tempoBpm, tap_s: taps.along ? beatAtS : null });
          setTaps({ timesS: [], along: false });
        }}
      >
        {t("dance.beat.use", { bpm: ready ? String(Math.round(tempoBpm)) : "…" })}
      </Button>
    </SimpleGrid>
  );
}
