import { Button, Group, Popover, SegmentedControl, Slider, Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { SlidersHorizontal } from "lucide-react";
import { useTranslation } from "react-i18next";
import { RecordingStudio } from "../homework/RecordingStudio";
import type { StudioProps } from "../homework/Studio";
import type { Player } from "../player/Player";
import { usePlayerState } from "../player/usePlayer";
import classes from "./Choir.module.css";
import { Karaoke } from "./Karaoke";
import { useWords } from "./requests";

const VIEWS = ["score", "words"] as const;

/** The recorder, with a level for each part, and the words in place of the score for those who want them. */
export function ChoirStudio(props: StudioProps) {
  const { homework, music } = props;
  const { t } = useTranslation();
  const syllables = useWords(homework).data?.syllables ?? [];
  const [view, setView] = useLocalStorage<string>({
    key: "mused-choir-view",
    defaultValue: "score",
    getInitialValueInEffect: false,
  });
  const firstBeats = music?.passage.parts[homework.part]?.notes[0]?.onset_beats ?? 0;
  const isKaraoke = view === "words" && syllables.length > 0;
  return (
    <RecordingStudio
      {...props}
      tools={(player) => (
        <Group justify="space-between" gap="xs" className={classes.tools} mod={{ isKaraoke }}>
          {syllables.length > 0 && (
            <SegmentedControl
              aria-label={t("choir.studio.view")}
              value={view}
              onChange={setView}
              data={VIEWS.map((value) => ({ value, label: t(`choir.studio.${value}`) }))}
            />
          )}
          <Popover width="min(22rem, 100vw - 1rem)" shadow="md" trapFocus returnFocus>
            <Popover.Target>
              <Button variant="default" px="sm" leftSection={<SlidersHorizontal size={16} />}>
                {t("choir.studio.levels")}
              </Button>
            </Popover.Target>
            <Popover.Dropdown>
              <Levels player={player} own={homework.part} />
            </Popover.Dropdown>
          </Popover>
        </Group>
      )}
      stand={isKaraoke ? (player) => <Karaoke {...{ syllables, firstBeats, player }} /> : undefined}
    />
  );
}

function Levels({ player, own }: { player: Player; own: number }) {
  const { t } = useTranslation();
  const chosen = usePlayerState(player, ({ settings }) => settings.parts);
  const parts = usePlayerState(player, ({ timeline }) => timeline?.playback.parts) ?? [];
  return (
    <Stack gap="sm">
      {parts.map(({ name }, index) => {
        const label =
          index === own
            ? t("homework.studio.supports.own")
            : name || t("player.part", { number: String(index + 1) });
        return (
          <Group key={index} wrap="nowrap" mih={32}>
            <Text size="sm" w="40%" truncate>
              {label}
            </Text>
            <Slider
              flex={1}
              label={null}
              thumbLabel={label}
              thumbSize={20}
              step={5}
              value={100 * (chosen[index]?.level ?? 1)}
              onChange={(percent) =>
                player.set({
                  parts: { ...chosen, [index]: { ...chosen[index], level: percent / 100 } },
                })
              }
            />
          </Group>
        );
      })}
      <Text size="xs" c="dimmed">
        {t("choir.studio.levelsAdvice")}
      </Text>
    </Stack>
  );
}
