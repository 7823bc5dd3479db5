import { Button, Divider, Group, NativeSelect, Slider, Stack, Text } from "@mantine/core";
import { clamp } from "@mantine/hooks";
import { useTranslation } from "react-i18next";
import type { Player } from "./Player";
import type { PartSettings } from "./settings";
import { Stepper } from "./Stepper";
import type { Instrument } from "./timeline";
import { usePlayerState } from "./usePlayer";

const OCTAVE = 12;
const INSTRUMENTS: Instrument[] = ["voice", "piano", "guzheng"];

/** The transposition, and each part's sound and level. */
export function Mixer({ player }: { player: Player }) {
  const { t } = useTranslation();
  const { transposition, parts: chosen } = usePlayerState(player, (state) => state.settings);
  const parts = usePlayerState(player, (state) => state.timeline?.playback.parts) ?? [];
  return (
    <Stack gap="sm">
      <Stepper
        label={t("player.transposition")}
        shown={transposition > 0 ? `+${transposition}` : String(transposition).replace("-", "−")}
        names={{ down: t("player.lower"), up: t("player.higher") }}
        onStep={(step) =>
          player.set({ transposition: clamp(transposition + step, -OCTAVE, OCTAVE) })
        }
      />
      {parts.map(({ name, instrument }, index) => (
        <Part
          key={index}
          name={
            name ||
            (parts.length > 1
              ? t("player.part", { number: String(index + 1) })
              : t("player.melody"))
          }
          alone={parts.length === 1}
          settings={{ instrument, ...chosen[index] }}
          onChange={(changes) =>
            player.set({ parts: { ...chosen, [index]: { ...chosen[index], ...changes } } })
          }
        />
      ))}
    </Stack>
  );
}

interface PartProps {
  name: string;
  alone: boolean;
  settings: PartSettings;
  onChange: (changes: PartSettings) => void;
}

function Part({ name, alone, settings, onChange }: PartProps) {
  const { t } = useTranslation();
  return (
    <Stack gap={6} role="group" aria-label={name}>
      <Divider mb={4} />
      <Group wrap="nowrap">
        <Text size="sm" fw={600} flex={1} truncate>
          {name}
        </Text>
        <NativeSelect
          aria-label={t("player.instrument")}
          value={settings.instrument}
          data={INSTRUMENTS.map((value) => ({ value, label: t(`player.instruments.${value}`) }))}
          onChange={(event) => onChange({ instrument: event.currentTarget.value as Instrument })}
        />
      </Group>
      <Group gap={6} wrap="nowrap">
        <Slider
          flex={1}
          mr="xs"
          size="sm"
          thumbSize={16}
          label={null}
          thumbLabel={t("player.level")}
          step={5}
          value={100 * (settings.level ?? 1)}
          onChange={(percent) => onChange({ level: percent / 100 })}
        />
        {(alone ? (["muted"] as const) : (["muted", "solo"] as const)).map((name) => (
          <Button
            key={name}
            px="sm"
            variant={settings[name] ? "filled" : "default"}
            aria-pressed={Boolean(settings[name])}
            onClick={() => onChange({ [name]: !settings[name] })}
          >
            {t(`player.${name}`)}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
