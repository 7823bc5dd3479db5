import { Button, Chip, Group, Popover, Stack, Text } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { Gauge, Music2 } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { KINDS } from "../assignments/kinds";
import type { Player } from "../player/Player";
import { TempoPanel, useTempo } from "../player/TempoPanel";
import { usePlayer, usePlayerState } from "../player/usePlayer";
import { startingNote } from "./passage";
import type { Homework } from "./standing";
import type { Support } from "./useAccompanist";
import type { Music } from "./useMusic";

export function supportsOffered(homework: Homework, music: Music | null): Support[] {
  const others = music?.passage.parts.some(
    ({ notes }, part) => part !== homework.part && notes.length,
  );
  const offered = { metronome: music, others, own: music, backing: homework.backing_track?.url };
  return (Object.keys(offered) as Support[]).filter((name) => offered[name]);
}

interface Props {
  homework: Homework;
  music: Music | null;
  player: Player;
  chosen: Support[];
  onChange: (chosen: Support[]) => void;
}

/** What to hear before and during a take. */
export function Supports({ homework, music, player, chosen, onChange }: Props) {
  const { t } = useTranslation();
  const note = useMemo(
    () => (music ? startingNote(music.passage, homework.part) : undefined),
    [music, homework.part],
  );
  const pitchPipe = usePlayer(note);
  // The next tap may be on the record button, and an iPhone opens no microphone while the note sounds.
  useWindowEvent("click", () => pitchPipe.pause(), { capture: true });
  const tempo = useTempo(player);
  const speed = usePlayerState(player, ({ settings }) => settings.speed);
  const offered = supportsOffered(homework, music);
  /** The backing track keeps its own time, so it goes with nothing else. */
  const toggle = (name: Support) =>
    onChange(
      chosen.includes(name)
        ? chosen.filter((each) => each !== name)
        : [...chosen.filter((each) => name !== "backing" && each !== "backing"), name],
    );
  return (
    <Stack gap={6} px="sm" pt="sm">
      {music && (
        <Group gap={6}>
          {!KINDS[homework.kind].polyphonic && (
            <Button
              variant="light"
              px="sm"
              leftSection={<Music2 size={16} />}
              onClick={() => pitchPipe.play()}
            >
              {t("homework.studio.startingNote")}
            </Button>
          )}
          <Popover
            width="min(22rem, 100vw - 1rem)"
            position="top"
            shadow="md"
            trapFocus
            returnFocus
          >
            <Popover.Target>
              <Button variant="default" px="sm" leftSection={<Gauge size={16} />}>
                {t("player.tempoIs", { tempo: String(Math.round(tempo * speed)) })}
              </Button>
            </Popover.Target>
            <Popover.Dropdown>
              <TempoPanel player={player} />
            </Popover.Dropdown>
          </Popover>
        </Group>
      )}
      <Group gap={6} role="group" aria-label={t("homework.studio.along")}>
        {offered.length > 0 && (
          <Text size="xs" c="dimmed" aria-hidden>
            {t("homework.studio.along")}
          </Text>
        )}
        {offered.map((name) => (
          <Chip
            key={name}
            variant="light"
            checked={chosen.includes(name)}
            onChange={() => toggle(name)}
          >
            {t(`homework.studio.supports.${name}`)}
          </Chip>
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        {t(chosen.length ? "homework.studio.headphones" : "homework.private")}
      </Text>
    </Stack>
  );
}
