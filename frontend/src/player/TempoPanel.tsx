import { Button, Group, Slider, Stack } from "@mantine/core";
import { clamp } from "@mantine/hooks";
import { useTranslation } from "react-i18next";
import type { Player } from "./Player";
import { Stepper } from "./Stepper";
import { usePlayerState } from "./usePlayer";

const [SLOWEST, FASTEST] = [0.25, 2];
const USUAL_SPEEDS = [0.5, 0.75, 1, 1.25];

/** The written tempo where the player is, in the metronome's clicks a minute. */
export function useTempo(player: Player): number {
  return usePlayerState(player, ({ timeline, beats }) =>
    timeline ? timeline.bpmAt(beats) / timeline.barAt(beats).pulse_beats : 0,
  );
}

export function TempoPanel({ player }: { player: Player }) {
  const { t } = useTranslation();
  const written = useTempo(player);
  const speed = usePlayerState(player, (state) => state.settings.speed);
  const tempo = Math.round(written * speed);
  const setTempo = (chosen: number) =>
    written && player.set({ speed: clamp(chosen / written, SLOWEST, FASTEST) });
  return (
    <Stack>
      <Stepper
        label={t("player.perMinute")}
        shown={String(tempo)}
        names={{ down: t("player.slower"), up: t("player.faster") }}
        onStep={(step) => setTempo(tempo + step)}
      />
      <Slider
        label={null}
        thumbLabel={t("player.tempo")}
        min={Math.ceil(written * SLOWEST)}
        max={Math.floor(written * FASTEST)}
        value={tempo}
        onChange={setTempo}
      />
      <Group gap={6} grow>
        {USUAL_SPEEDS.map((usual) => (
          <Button
            key={usual}
            px={0}
            variant={usual === speed ? "light" : "default"}
            aria-pressed={usual === speed}
            onClick={() => player.set({ speed: usual })}
          >
            {100 * usual}%
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
