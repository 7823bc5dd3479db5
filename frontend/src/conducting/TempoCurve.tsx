import { Group, Paper, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Key } from "../charts/Key";
import { Numbers } from "../charts/Numbers";
import { Plot } from "../charts/Plot";
import { thinned } from "../charts/scale";
import type { Take } from "../feedback/takes";
import classes from "./Conducting.module.css";

const MOST_LABELS = 12;
/** A pause or a slip is drawn at the edge, so that it does not flatten the rest. */
const [LOWEST, HIGHEST] = [0.4, 2];

/** The conductor's tempo, beat by beat, over the written one. */
export default function TempoCurve({ take }: { take: Take }) {
  const { t } = useTranslation();
  const curve = take.assessment?.tempo_curve;
  if (!curve?.length) return null;
  const given = curve.map(
    ({ given_bpm: bpm, written_bpm: written }) =>
      bpm && Math.min(Math.max(bpm, LOWEST * written), HIGHEST * written),
  );
  const all = [...given, ...curve.map((point) => point.written_bpm)].filter((bpm) => bpm !== null);
  const step = 10 * Math.ceil((Math.max(...all) - Math.min(...all) + 1) / 40);
  const bottom = step * Math.floor((Math.min(...all) - 1) / step);
  const count = Math.floor((Math.max(...all) - bottom) / step) + 2;
  const rules = Array.from({ length: count }, (_, index) => bottom + index * step);
  const starts = curve.flatMap(({ bar }, index) => (bar === curve[index - 1]?.bar ? [] : index));
  const numbers = thinned(
    starts.map((index) => String(curve[index]?.bar)),
    MOST_LABELS,
  );
  const labels = curve.map((_, index) => numbers[starts.indexOf(index)] ?? "");
  const names = (["written", "given"] as const).map((name) => t(`conducting.curve.${name}`));

  return (
    <Paper withBorder p="sm">
      <Stack gap={4}>
        <Text size="sm" fw={600}>
          {t("conducting.curve.title")}
        </Text>
        <Plot height={150} count={curve.length} top={rules.at(-1)} {...{ bottom, rules, labels }}>
          {(x, y) => (
            <>
              {curve.map(({ held, written_bpm: bpm }, index) => {
                const [x1, x2] = [x(index - 0.5), x(index + 0.5)];
                return held ? (
                  <rect key={index} className={classes.held} x={x1} width={x(0.5)} height="100%" />
                ) : (
                  <line
                    key={index}
                    className={classes.written}
                    {...{ x1, x2 }}
                    y1={y(bpm)}
                    y2={y(bpm)}
                  />
                );
              })}
              {given.map((bpm, index) => {
                const before = given[index - 1];
                return (
                  bpm && (
                    <g key={index} className={classes.given}>
                      {before && (
                        <line x1={x(index - 1)} y1={y(before)} x2={x(index)} y2={y(bpm)} />
                      )}
                      <circle cx={x(index)} cy={y(bpm)} r={1.5} />
                    </g>
                  )
                );
              })}
            </>
          )}
        </Plot>
        <Group gap="md">
          <Key colour="var(--voice)" height={3} label={t("conducting.curve.given")} />
          <Key
            colour="var(--mantine-color-jade-4)"
            height={7}
            label={t("conducting.curve.written")}
          />
          {curve.some(({ held }) => held) && (
            <Key colour="var(--rule)" height={14} label={t("conducting.curve.held")} />
          )}
        </Group>
        <Numbers
          label={t("conducting.curve.title")}
          head={["", ...names]}
          rows={curve.map(({ bar, written_bpm, given_bpm }) => [
            t("feedback.bar", { bar: String(bar) }),
            Math.round(written_bpm),
            given_bpm && Math.round(given_bpm),
          ])}
        />
      </Stack>
    </Paper>
  );
}
