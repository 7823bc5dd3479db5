import {
  Button,
  Group,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from "@mantine/core";
import type { KeyboardEvent } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { keyLabel } from "../library/naming";
import type { Changes } from "./transcripts";

/** By their number of sharps, from seven flats. */
const KEYS = "Cb Gb Db Ab Eb Bb F C G D A E B F# C#".split(" ");
const METRES = ["2/4", "3/4", "4/4", "5/4", "2/2", "3/8", "6/8", "9/8", "12/8"];
/** The server's bounds. */
const [SLOWEST, FASTEST] = [30, 300];

type Corrections = NonNullable<Changes["corrections"]>;

interface Props {
  title: string;
  setting: Schemas["Setting"];
  corrections: Corrections;
  onChange: (changes: Changes) => void;
}

const leaveOnEnter = ({ key, currentTarget }: KeyboardEvent<HTMLInputElement>) =>
  key === "Enter" && currentTarget.blur();

/** What a listener must decide before writing a tune down. Each choice rewrites the notation. */
export function SettingFields({ title, setting, corrections, onChange }: Props) {
  const { t } = useTranslation();
  const { key, tempo_bpm: tempo, metre, pickup_beats: pickup } = { ...setting, ...corrections };
  const { beats = 4, unit = 4 } = metre;
  const correct = (more: Corrections) => onChange({ corrections: { ...corrections, ...more } });
  const isTempo = (bpm: number) => bpm >= SLOWEST && bpm <= FASTEST;
  const setTempo = (bpm: number) => isTempo(bpm) && bpm !== tempo && correct({ tempo_bpm: bpm });
  const eighths = Array.from({ length: (8 * beats) / unit }, (_, index) => index / 2);
  const pickups = [...new Set([...eighths, pickup])].sort((one, other) => one - other);

  function setMetre(written: string) {
    const [beats = 4, unit] = written.split("/").map(Number);
    correct({ metre: { beats, unit: unit as 2 | 4 | 8 }, pickup_beats: undefined });
  }

  return (
    <Stack gap="xs">
      <SimpleGrid cols={{ base: 2, sm: 4 }} verticalSpacing="xs">
        <NativeSelect
          label={t("transcription.key")}
          data={KEYS.map((name, index) => ({ value: String(index - 7), label: keyLabel(name) }))}
          value={key}
          onChange={({ target }) => correct({ key: Number(target.value) })}
        />
        <NativeSelect
          label={t("transcription.metre")}
          data={[...new Set([...METRES, `${beats}/${unit}`])]}
          value={`${beats}/${unit}`}
          onChange={({ target }) => setMetre(target.value)}
        />
        <NativeSelect
          label={t("transcription.upbeat")}
          data={pickups.map((length) => ({
            value: String(length),
            label: length
              ? t("transcription.upbeatOf", { count: (length * unit) / 4 })
              : t("transcription.noUpbeat"),
          }))}
          value={pickup}
          onChange={({ target }) => correct({ pickup_beats: Number(target.value) })}
        />
        <NumberInput
          key={tempo}
          size="md"
          label={t("assignments.form.tempo")}
          hideControls
          allowDecimal={false}
          min={SLOWEST}
          max={FASTEST}
          defaultValue={Math.round(tempo)}
          onKeyDown={leaveOnEnter}
          onBlur={({ target }) =>
            target.value && setTempo(Math.min(Math.max(Number(target.value), SLOWEST), FASTEST))
          }
        />
      </SimpleGrid>
      <Group gap="xs">
        {([0.5, 2] as const).map((factor) => (
          <Button
            key={factor}
            variant="default"
            size="compact-md"
            fz="sm"
            disabled={!isTempo(tempo * factor)}
            onClick={() => setTempo(Math.round(tempo * factor))}
          >
            {t(factor < 1 ? "transcription.halve" : "transcription.double")}
          </Button>
        ))}
        {Object.keys(corrections).length > 0 ? (
          <Button
            variant="subtle"
            size="compact-md"
            fz="sm"
            onClick={() => onChange({ corrections: {} })}
          >
            {t("transcription.estimate")}
          </Button>
        ) : (
          <Text size="sm" c="dimmed">
            {t("transcription.estimated")}
          </Text>
        )}
      </Group>
      <TextInput
        label={t("assignments.form.title")}
        maxLength={200}
        defaultValue={title}
        onKeyDown={leaveOnEnter}
        onBlur={({ target: { value } }) =>
          value.trim() && value !== title && onChange({ title: value })
        }
      />
    </Stack>
  );
}
