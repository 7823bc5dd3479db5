import {
  Button,
  Group,
  NativeSelect,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  UnstyledButton,
} from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { Check, Mic, Square, Volume2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../app/Loaded";
import { keyLabel } from "../../library/naming";
import { pitchName } from "../../player/pitch";
import { ObstacleAlert } from "../../recorder/ObstacleAlert";
import { useRecorder } from "../../recorder/useRecorder";
import { useTunings } from "../requests";
import { STANDARD_TUNING, TUNINGS } from "../techniques";
import { Dial } from "./Dial";
import { adviceFor, bridgeMoves } from "./needle";
import classes from "./Tuner.module.css";
import { useTuner } from "./useTuner";

const A4_CHOICES_HZ = Array.from({ length: 15 }, (_, step) => String(432 + step));
const GREEN_STRINGS = [3, 8, 13, 18];

export function TunerTab() {
  return <Loaded query={useTunings()}>{(tunings) => <Tuner tunings={tunings} />}</Loaded>;
}

function Tuner({ tunings }: { tunings: Record<string, number[]> }) {
  const { t } = useTranslation();
  const [key, setKey] = useLocalStorage<string>({
    key: "mused-tuning",
    defaultValue: STANDARD_TUNING,
  });
  const [a4Hz, setA4Hz] = useLocalStorage({ key: "mused-a4-hz", defaultValue: 440 });
  const open = tunings[key] ?? [];
  // A microphone check that never becomes a recording.
  const { state, check, stop } = useRecorder({ limitS: 0, onRecorded: () => {} });
  const microphone = state.phase === "checking" ? state.microphone : null;
  const { string, cents, held, hold, done, sound } = useTuner(microphone, open, a4Hz);
  const advice = cents === undefined ? undefined : adviceFor(cents);
  const label = (number: number) =>
    t("guzheng.tuner.string", { number, note: pitchName(Number(open[number - 1])) });
  const doneCount = open.filter((_, index) => done(index + 1)).length;

  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="md" style={{ alignItems: "start" }}>
      <Paper withBorder p="md" className={classes.meter} mod={{ advice }}>
        <Stack gap="xs">
          <div role="status">
            <Text fz="xl" fw={600}>
              {string ? label(string) : t("guzheng.tuner.noString")}
            </Text>
            <Text fw={500} mih="3em" className={classes.advice}>
              {t(`guzheng.tuner.advice.${advice ?? (microphone ? "pluck" : "idle")}`)}
            </Text>
          </div>
          <Dial cents={cents} />
          <Text size="sm" c="dimmed" mih="1.5em">
            {cents !== undefined &&
              t("guzheng.tuner.cents", { cents: cents > 0 ? `+${cents}` : String(cents) })}
          </Text>
          {state.phase === "idle" && <ObstacleAlert obstacle={state.obstacle} />}
          <Group gap="xs" grow preventGrowOverflow={false}>
            <Button
              px="xs"
              variant={microphone ? "default" : "filled"}
              leftSection={microphone ? <Square size={16} /> : <Mic size={16} />}
              onClick={state.phase === "asking" ? undefined : microphone ? stop : check}
            >
              {t(microphone ? "guzheng.tuner.stop" : "guzheng.tuner.start")}
            </Button>
            <Button
              px="xs"
              variant="default"
              leftSection={<Volume2 size={16} />}
              disabled={!string}
              onClick={() => sound(Number(string))}
            >
              {t("guzheng.tuner.tone")}
            </Button>
          </Group>
        </Stack>
      </Paper>
      <Stack gap="sm">
        <div role="group" aria-label={t("guzheng.tuner.strings")} className={classes.strings}>
          {open.map((pitch, index) => {
            const number = index + 1;
            const name = t("guzheng.tuner.choice", { number, note: pitchName(pitch) });
            const green = GREEN_STRINGS.includes(number);
            return (
              <UnstyledButton
                key={number}
                className={classes.string}
                mod={{ done: done(number), current: number === string, green }}
                aria-label={done(number) ? t("guzheng.tuner.tuned", { string: name }) : name}
                aria-pressed={number === held}
                onClick={() => hold(number === held ? null : number)}
              >
                {number} <small>{pitchName(pitch)}</small>
                {done(number) && <Check size={11} strokeWidth={3} />}
              </UnstyledButton>
            );
          })}
        </div>
        <Text size="sm">
          <b>{t("guzheng.tuner.done", { done: doneCount, all: open.length })}</b>{" "}
          {held ? t("guzheng.tuner.held", { number: held }) : t("guzheng.tuner.automatic")}
        </Text>
        <Group gap="xs" grow>
          <NativeSelect
            label={t("guzheng.drills.tuning")}
            labelProps={{ fz: "sm" }}
            data={TUNINGS.map((value) => ({ value, label: keyLabel(value) }))}
            value={key}
            onChange={(event) => setKey(event.currentTarget.value)}
          />
          <NativeSelect
            label={t("guzheng.tuner.a4")}
            labelProps={{ fz: "sm" }}
            data={A4_CHOICES_HZ}
            value={String(a4Hz)}
            onChange={(event) => setA4Hz(Number(event.currentTarget.value))}
          />
        </Group>
        <Bridges from={tunings[STANDARD_TUNING] ?? []} to={open} />
      </Stack>
    </SimpleGrid>
  );
}

function Bridges({ from, to }: { from: number[]; to: number[] }) {
  const { t, i18n } = useTranslation();
  const moves = bridgeMoves(from, to);
  const list = new Intl.ListFormat(i18n.language);
  return (["up", "down"] as const)
    .filter((way) => moves[way].length > 0)
    .map((way) => (
      <Text key={way} size="sm">
        {t(`guzheng.tuner.bridges.${way}`, { strings: list.format(moves[way].map(String)) })}
      </Text>
    ));
}
