import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { NumberTable } from "../../charts/Numbers";
import { useExplain } from "../../i18n/explain";
import { useNaming } from "../useNaming";
import { fixed, interval, pValue } from "./figures";
import classes from "./Report.module.css";

type Effect = Schemas["Effect"];
/** The share of the width, on each side of zero, that the widest interval reaches. */
const REACH = 44;

/** Each group's interval on one scale, with no difference in the middle. */
export function Intervals({ effects }: { effects: Effect[] }) {
  const { t } = useTranslation();
  const widest = Math.max(...effects.flatMap(({ ci95 }) => ci95.map(Math.abs)));
  const x = (value: number) => `${50 + (REACH * value) / widest}%`;
  return (
    <div aria-hidden>
      {effects.map(({ group, estimate, ci95: [low, high] }) => (
        <div key={group}>
          <Text size="sm" fw={600}>
            {group}
          </Text>
          <svg className={classes.interval}>
            <line x1="50%" x2="50%" y2="100%" className={classes.threshold} />
            <line x1={x(low)} x2={x(high)} y1={14} y2={14} strokeWidth={3} />
            <circle cx={x(estimate)} cy={14} r={6} />
            <text x={x(low)} y={36}>
              {fixed(low, 1)}
            </text>
            <text x={x(high)} y={36}>
              {fixed(high, 1)}
            </text>
          </svg>
        </div>
      ))}
      <Text size="xs" c="dimmed" className={classes.sides}>
        <span>← {t("studies.report.below")}</span>
        <span>0</span>
        <span>{t("studies.report.above")} →</span>
      </Text>
    </div>
  );
}

export function EffectTable({ effects }: { effects: Effect[] }) {
  const { t } = useTranslation();
  const isDrawn = effects.some((effect) => effect.p_randomisation !== null);
  const cells = {
    estimate: (effect: Effect) => `${fixed(effect.estimate)} (${fixed(effect.se)})`,
    interval: (effect: Effect) => interval(effect),
    df: (effect: Effect) => effect.df,
    p: (effect: Effect) => pValue(effect.p),
    holm: effects.length > 1 && ((effect: Effect) => pValue(effect.p_holm)),
    randomisation: isDrawn && ((effect: Effect) => pValue(effect.p_randomisation)),
    allocations:
      isDrawn &&
      (({ randomisation_exact: isExact, allocations }: Effect) =>
        t(isExact ? "studies.report.listed" : "studies.report.sampled", {
          number: String(allocations),
        })),
    g: (effect: Effect) => fixed(effect.hedges_g),
    ppc2: (effect: Effect) => fixed(effect.d_ppc2),
  };
  return (
    <>
      <NumberTable
        label={t("studies.report.parts.effect")}
        head={["", ...effects.map(({ group }) => group)]}
        rows={(Object.keys(cells) as (keyof typeof cells)[]).flatMap((name) => {
          const cell = cells[name];
          return cell
            ? [[t(`studies.report.rows.${name}`), ...effects.map((effect) => cell(effect))]]
            : [];
        })}
      />
      <Text size="sm" c="dimmed">
        {t("studies.report.reading")} {isDrawn && t("studies.report.readingRandomisation")}
      </Text>
    </>
  );
}

export function SecondaryTable(props: {
  analyses: Record<string, Schemas["Analysis"]>;
  hasSeveralGroups: boolean;
}) {
  const { t, i18n } = useTranslation();
  const explain = useExplain();
  const naming = useNaming();
  const analyses = Object.entries(props.analyses).sort(([one], [other]) =>
    naming.indicator(one).localeCompare(naming.indicator(other), i18n.language),
  );
  const rows = analyses.flatMap(([name, { effects = [] }]) =>
    effects.map((effect) => [
      naming.indicator(name) + (props.hasSeveralGroups ? ` · ${effect.group}` : ""),
      fixed(effect.estimate, 1),
      interval(effect, 1),
      pValue(effect.p_holm),
      fixed(effect.hedges_g),
    ]),
  );
  const untested = new Map<string, string[]>();
  for (const [name, { effects, reason }] of analyses) {
    if (effects?.length || !reason) continue;
    untested.set(explain(reason), [
      ...(untested.get(explain(reason)) ?? []),
      naming.indicator(name),
    ]);
  }
  const head = (["difference", "interval", "holm", "g"] as const).map((name) =>
    t(`studies.report.rows.${name}`),
  );
  return (
    <>
      {rows.length > 0 && (
        <NumberTable label={t("studies.report.parts.secondary")} head={["", ...head]} rows={rows} />
      )}
      {[...untested].map(([reason, names]) => (
        <Text key={reason} size="sm">
          <b>{names.join(" · ")}</b> {reason}
        </Text>
      ))}
    </>
  );
}
