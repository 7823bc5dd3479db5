import { ActionIcon, Button, Group, Menu, NativeSelect } from "@mantine/core";
import { Pause, Play, Repeat, SkipBack, SkipForward } from "lucide-react";
import { useTranslation } from "react-i18next";
import { eightAt, eightsFrom, numbersIn, placeAt, sectionStretch, type Chart } from "../chart";
import classes from "./Player.module.css";
import { useRehearsed, type Rehearsal } from "./Rehearsal";

const PERCENTS = [40, 50, 60, 70, 75, 80, 85, 90, 95, 100, 105, 110, 120];
const LOOP_LENGTHS = [1, 2, 4, 8];
/** This far into an eight, "back" means its start rather than the one before. */
const JUST_BEGUN_S = 1;

interface Props {
  chart: Chart;
  rehearsal: Rehearsal;
}

export function stepEight({ chart, rehearsal }: Props, step: 1 | -1): void {
  const { timeS } = rehearsal.state;
  const place =
    step > 0 ? placeAt(chart.eights, timeS) + 1 : placeAt(chart.eights, timeS - JUST_BEGUN_S);
  const eight = chart.eights[place];
  if (eight) rehearsal.seek(eight.start_s);
}

export function Controls(props: Props) {
  const { chart, rehearsal } = props;
  const { t } = useTranslation();
  const playing = useRehearsed(rehearsal, (state) => state.playing);
  const speed = useRehearsed(rehearsal, (state) => state.speed);
  const unit = chart.counts_per_eight === 6 ? "Six" : "Eight";
  const PlayIcon = playing ? Pause : Play;
  const skip = (step: 1 | -1) => (
    <ActionIcon
      size={44}
      radius="xl"
      variant="default"
      aria-label={t(`dance.player.${step > 0 ? "next" : "previous"}${unit}`)}
      onClick={() => stepEight(props, step)}
    >
      {step > 0 ? <SkipForward size={18} /> : <SkipBack size={18} />}
    </ActionIcon>
  );
  return (
    <div className={classes.controls}>
      <Group gap={6} wrap="nowrap">
        {skip(-1)}
        <ActionIcon
          size={56}
          radius="xl"
          aria-label={t(playing ? "media.pause" : "media.play")}
          onClick={rehearsal.toggle}
        >
          <PlayIcon size={24} fill="currentColor" />
        </ActionIcon>
        {skip(1)}
        <NativeSelect
          ml="auto"
          aria-label={t("media.speed")}
          data={PERCENTS.map((percent) => ({ value: String(percent), label: `${percent}%` }))}
          value={String(Math.round(100 * speed))}
          onChange={(event) => rehearsal.set({ speed: Number(event.currentTarget.value) / 100 })}
        />
      </Group>
      <Group gap={6} wrap="nowrap">
        <LoopMenu {...props} />
        {chart.tempo_bpm !== null && (
          <>
            <Switch rehearsal={rehearsal} name="countIn" />
            <Switch rehearsal={rehearsal} name="clicks" />
          </>
        )}
      </Group>
    </div>
  );
}

function Switch({ rehearsal, name }: { rehearsal: Rehearsal; name: "countIn" | "clicks" }) {
  const { t } = useTranslation();
  const on = useRehearsed(rehearsal, (state) => state[name]);
  return (
    <Button
      className={classes.option}
      variant={on ? "filled" : "default"}
      aria-pressed={on}
      onClick={() => rehearsal.set({ [name]: !on })}
    >
      {t(`dance.player.${name}`)}
    </Button>
  );
}

function LoopMenu({ chart, rehearsal }: Props) {
  const { t } = useTranslation();
  const loop = useRehearsed(rehearsal, (state) => state.loop);
  const numbers = loop ? numbersIn(chart, loop) : [];
  const range = [...new Set([numbers[0], numbers.at(-1)])].join("–");
  const fromS = () => rehearsal.state.loop?.start_s ?? rehearsal.state.timeS;
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button
          className={classes.option}
          variant={loop ? "filled" : "default"}
          leftSection={<Repeat size={16} />}
        >
          {t("dance.player.loop")} {range}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {loop && (
          <Menu.Item fw={600} onClick={() => rehearsal.setLoop(null)}>
            {t("dance.player.endLoop")}
          </Menu.Item>
        )}
        <Menu.Item
          onClick={() => rehearsal.setLoop(sectionStretch(chart, eightAt(chart, fromS()).section))}
        >
          {t("dance.player.loopSection")}
        </Menu.Item>
        {LOOP_LENGTHS.map((count) => (
          <Menu.Item
            key={count}
            onClick={() => rehearsal.setLoop(eightsFrom(chart, fromS(), count))}
          >
            {t(
              chart.counts_per_eight === 6 ? "dance.player.loopSixes" : "dance.player.loopEights",
              {
                count,
              },
            )}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
