import { Button, Group, NativeSelect, NumberInput, Paper, SimpleGrid, Text } from "@mantine/core";
import { clamp } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../app/Loaded";
import { partsOf } from "../../feedback/assigned";
import { musicXmlOf, sheetQuery } from "../../library/versions";
import { Notation } from "../../notation/Notation";
import { excerptOf, type BarRange } from "../../notation/sheet";
import { partsQuery } from "../assignments";
import classes from "../Assignments.module.css";
import { hasNoOnePart, KINDS } from "../kinds";
import type { Fields } from "./draft";
import { topLineOf } from "./PiecePicker";

/** The server's bounds on `speed`. */
const [SLOWEST, FASTEST] = [0.25, 2];

interface Props extends Fields {
  version: number;
  /** Takes have been submitted, so only the tempo may change. */
  isSettled: boolean;
}

/** The part, line, bars and tempo. */
export function MusicFields({ draft, change, version, isSettled }: Props) {
  const { t } = useTranslation();
  const sheet = useQuery(sheetQuery(version));
  const parts = useQuery(partsQuery(version)).data?.parts ?? [];
  const allParts = hasNoOnePart(draft.kind);
  const lines = allParts || KINDS[draft.kind].polyphonic ? 1 : (parts[draft.part]?.sung_lines ?? 1);
  const otherHand = parts[draft.part]?.other_hands[draft.kind];
  const first = draft.first_bar ?? 1;
  const last = draft.last_bar ?? sheet.data?.bars.length ?? first;
  const selection = draft.first_bar || draft.last_bar ? { first, last } : null;
  const select = (bars: BarRange | null) =>
    change({ first_bar: bars?.first ?? null, last_bar: bars?.last ?? null });
  const numbered = (index: number) => ({ number: String(index + 1) });
  const written = sheet.data && excerptOf(sheet.data, { first, last }).opening.tempo?.per_minute;
  return (
    <Loaded query={sheet}>
      {(music) => (
        <>
          <Paper withBorder className={classes.music}>
            <Notation
              sheet={music}
              musicXml={() => musicXmlOf(version)}
              parts={allParts ? undefined : partsOf(draft.part, otherHand)}
              titles="never"
              selection={selection}
              onSelect={isSettled ? undefined : select}
            />
          </Paper>
          <Group justify="space-between" wrap="nowrap" mt={-10} mih={30}>
            <Text size="sm" role="status">
              {selection
                ? t("assignments.form.bars", { first: String(first), last: String(last) })
                : !isSettled && t("assignments.form.allBars")}
            </Text>
            {selection && !isSettled && (
              <Button variant="subtle" size="compact-md" onClick={() => select(null)}>
                {t("assignments.form.wholePiece")}
              </Button>
            )}
          </Group>
          <SimpleGrid cols={{ base: 2, sm: 3 }}>
            {parts.length > 1 && !allParts && otherHand === undefined && (
              <NativeSelect
                label={t("assignments.form.part")}
                disabled={isSettled}
                data={parts.map(({ name }, index) => ({
                  value: String(index),
                  label: name || t("assignments.form.partNumber", numbered(index)),
                }))}
                value={draft.part}
                onChange={({ target }) => change(topLineOf(parts, Number(target.value)))}
              />
            )}
            {lines > 1 && (
              <NativeSelect
                label={t("assignments.form.line")}
                disabled={isSettled}
                data={Array.from({ length: lines }, (_, index) => ({
                  value: String(index),
                  label: t("assignments.form.lineNumber", numbered(index)),
                }))}
                value={draft.line ?? 0}
                onChange={({ target }) => change({ line: Number(target.value) })}
              />
            )}
            <TempoField written={written} speed={draft.speed} change={change} />
          </SimpleGrid>
        </>
      )}
    </Loaded>
  );
}

/** In beats a minute or, for music that gives no tempo, in per cent of the speed at which it plays. */
function TempoField(props: { written?: number; speed: number; change: Fields["change"] }) {
  const { t } = useTranslation();
  const { written, speed, change } = props;
  const full = written ?? 100;
  // The "8" on the way to "80" must not be raised to the slowest tempo.
  const [typed, setTyped] = useState<number | string>();
  return (
    <NumberInput
      hideControls
      size="md"
      label={t(written ? "assignments.form.tempo" : "assignments.form.speed")}
      description={written && t("assignments.form.written", { tempo: String(written) })}
      inputWrapperOrder={["label", "input", "description"]}
      allowDecimal={false}
      allowNegative={false}
      value={typed ?? Math.round(full * speed)}
      onChange={(tempo) => {
        setTyped(tempo);
        change({ speed: clamp(Number(tempo) / full || 1, SLOWEST, FASTEST) });
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}
