import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Numbers } from "../../charts/Numbers";
import { Plot } from "../../charts/Plot";
import { rulesUpTo } from "../../charts/scale";
import { WEAK_SHARE } from "../../feedback/Indicators";
import page from "../Study.module.css";
import { fixed } from "./figures";
import classes from "./Report.module.css";

type Pair = [pre: number, post: number];
const HEIGHT = 190;
const PERCENT_RULES = [0, 20, 40, 60, 80, 100];

interface Props {
  arms: Schemas["ArmReport"][];
  pairOf: (line: Schemas["ParticipantLine"]) => Pair | undefined;
  /** Otherwise the scale follows the scores. */
  isPercent: boolean;
  /** Marks the level under which an indicator is weak. */
  threshold?: boolean;
}

/** A line from pre-test to post-test for each participant, and a bold one for their mean. Groups share one scale. */
export function Slopes({ arms, pairOf, isPercent, threshold }: Props) {
  const { t } = useTranslation();
  const panels = arms.map(({ name, lines }) => ({
    name,
    people: lines.flatMap((line) => {
      const pair = pairOf(line);
      return pair ? { pseudonym: line.pseudonym, pair } : [];
    }),
  }));
  const rules = isPercent
    ? PERCENT_RULES
    : rulesFor(panels.flatMap(({ people }) => people.flatMap(({ pair }) => pair)));
  const labels = [t("studies.phases.pre_test"), t("studies.phases.post_test")];
  return (
    <>
      <div className={classes.panels}>
        {panels.map(({ name, people }) => {
          const meanOf = (test: 0 | 1) =>
            people.reduce((sum, { pair }) => sum + pair[test], 0) / people.length;
          const mean: Pair | undefined = people.length ? [meanOf(0), meanOf(1)] : undefined;
          return (
            <div key={name}>
              <Text size="sm" fw={600}>
                {name}
              </Text>
              <Text size="sm" mb="xs">
                {fixed(mean?.[0], 1)} → {fixed(mean?.[1], 1)} (n&nbsp;=&nbsp;{people.length})
              </Text>
              <Plot
                count={2}
                height={HEIGHT}
                bottom={rules[0]}
                top={rules.at(-1)}
                {...{ rules, labels }}
              >
                {(x, y) => {
                  const ends = ([pre, post]: Pair) => ({
                    x1: x(0),
                    y1: y(pre),
                    x2: x(1),
                    y2: y(post),
                  });
                  const weak = y(100 * WEAK_SHARE);
                  return (
                    <>
                      {threshold && (
                        <line x2="100%" y1={weak} y2={weak} className={classes.threshold} />
                      )}
                      {people.map(({ pseudonym, pair }) => (
                        <line key={pseudonym} {...ends(pair)} className={classes.person} />
                      ))}
                      {mean && <line {...ends(mean)} strokeWidth={3.5} />}
                      {mean?.map((value, test) => (
                        <circle key={test} cx={x(test)} cy={y(value)} r={3.5} />
                      ))}
                    </>
                  );
                }}
              </Plot>
            </div>
          );
        })}
      </div>
      <div className={page.screenOnly}>
        <Numbers
          label={t("app.allNumbers")}
          head={["", t("studies.report.group"), ...labels]}
          rows={panels.flatMap(({ name, people }) =>
            people.map(({ pseudonym, pair }) => [
              pseudonym,
              name,
              ...pair.map((value) => fixed(value, 1)),
            ]),
          )}
        />
      </div>
    </>
  );
}

/** Imported scores may be on any scale, even one that goes below zero. */
function rulesFor(scores: number[]): number[] {
  const rules = rulesUpTo(scores.reduce((most, score) => Math.max(most, Math.abs(score)), 0));
  const below = scores.some((score) => score < 0) ? rules.slice(1).map((rule) => -rule) : [];
  return [...below.reverse(), ...rules];
}
