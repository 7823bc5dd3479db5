import { ActionIcon, Popover, Slider, Text, UnstyledButton } from "@mantine/core";
import {
  Gauge,
  ListOrdered,
  Metronome,
  Pause,
  Play,
  Repeat,
  SkipBack,
  SlidersHorizontal,
  type LucideIcon,
} from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { formatClock } from "../i18n/format";
import { Mixer } from "./Mixer";
import type { Player } from "./Player";
import { gainOf } from "./settings";
import { TempoPanel, useTempo } from "./TempoPanel";
import { ROUNDING } from "./timeline";
import classes from "./Transport.module.css";
import { usePlayerState } from "./usePlayer";

const SWITCHES = [
  ["loop", Repeat],
  ["countIn", ListOrdered],
  ["metronome", Metronome],
] as const;

/** A player's controls: one row where there is room, and two on a phone. */
export function Transport({ player }: { player: Player }) {
  const { t } = useTranslation();
  const status = usePlayerState(player, (state) => state.status);
  const settings = usePlayerState(player, (state) => state.settings);
  const parts = usePlayerState(player, (state) => state.timeline?.playback.parts) ?? [];
  const tempo = useTempo(player);
  const { transposition, speed } = settings;
  const stopped = status === "stopped";
  const Icon = stopped ? Play : Pause;
  return (
    <div className={classes.transport} role="group" aria-label={t("player.controls")}>
      <div className={classes.progress}>
        <ActionIcon
          size={44}
          radius="xl"
          aria-label={t(stopped ? "player.play" : "player.pause")}
          onClick={() => (stopped ? player.play() : player.pause())}
        >
          <Icon size={18} fill="currentColor" />
        </ActionIcon>
        <ActionIcon
          size={40}
          variant="subtle"
          color="gray"
          aria-label={t("player.rewind")}
          onClick={() => player.stop()}
        >
          <SkipBack size={18} />
        </ActionIcon>
        <Progress player={player} speed={speed} />
      </div>
      <div className={classes.options}>
        <Panel
          icon={Gauge}
          label={
            tempo
              ? t("player.tempoIs", { tempo: String(Math.round(tempo * speed)) })
              : t("player.tempo")
          }
          changed={speed !== 1}
        >
          <TempoPanel player={player} />
        </Panel>
        {SWITCHES.map(([name, SwitchIcon]) => (
          <UnstyledButton
            key={name}
            className={classes.option}
            aria-pressed={settings[name]}
            onClick={() => player.set({ [name]: !settings[name] })}
          >
            <SwitchIcon size={18} />
            {t(`player.${name}`)}
          </UnstyledButton>
        ))}
        <Panel
          icon={SlidersHorizontal}
          label={t("player.sound")}
          changed={transposition !== 0 || parts.some((_, part) => gainOf(settings.parts, part) < 1)}
        >
          <Mixer player={player} />
        </Panel>
      </div>
    </div>
  );
}

function Panel(props: { icon: LucideIcon; label: string; changed: boolean; children: ReactNode }) {
  const { icon: Icon, label, changed, children } = props;
  return (
    <Popover width="min(22rem, 100vw - 1rem)" shadow="md" radius="md" trapFocus returnFocus>
      <Popover.Target>
        <UnstyledButton className={classes.option} data-changed={changed || undefined}>
          <Icon size={18} />
          {label}
        </UnstyledButton>
      </Popover.Target>
      <Popover.Dropdown mah="60dvh" style={{ overflowY: "auto" }}>
        {children}
      </Popover.Dropdown>
    </Popover>
  );
}

/** The slider is in whole seconds at the written tempo; the clock shows them at the chosen one. */
function Progress({ player, speed }: { player: Player; speed: number }) {
  const { t } = useTranslation();
  const timeline = usePlayerState(player, (state) => state.timeline);
  const nowS = usePlayerState(player, ({ beats }) =>
    Math.floor(ROUNDING + (timeline?.secondsAt(beats) ?? 0)),
  );
  const [draggedS, setDraggedS] = useState<number | null>(null);
  const lengthS = timeline?.secondsAt(timeline.endBeats) ?? 0;
  const shownS = draggedS ?? nowS;
  return (
    <>
      <Slider
        flex={1}
        mx={6}
        size="sm"
        thumbSize={16}
        label={null}
        thumbLabel={t("player.position")}
        disabled={!timeline}
        max={Math.max(1, Math.floor(lengthS))}
        value={shownS}
        onChange={setDraggedS}
        onChangeEnd={(timeS) => {
          setDraggedS(null);
          if (timeline) player.seek(timeline.beatsAt(timeS));
        }}
      />
      <Text size="xs" c="dimmed" className={classes.figure}>
        {formatClock(shownS / speed)} / {formatClock(lengthS / speed)}
      </Text>
    </>
  );
}
