import { Group, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Fold } from "../app/Fold";
import { useAgreement, type Scope } from "./assignments";
import classes from "./Assignments.module.css";

/** Rank correlations from which the two orders are called much the same, and roughly so. */
const [STRONG, FAIR] = [0.8, 0.5];
const TICKS = [0, 50, 100];

/** How the automatic scores compare with the teacher's marks. Nothing until a scored take is marked. */
export function Agreement({ scope }: { scope: Scope }) {
  const { t } = useTranslation();
  const { data } = useAgreement(scope);
  if (!data?.count && !data?.accepted) return null;
  const { count, accepted, closeness, pairs } = data;
  return (
    <Fold title={t("assignments.agreement.title")}>
      {closeness ? (
        <Group align="flex-start">
          <Scatter pairs={pairs} />
          <Figures count={count} closeness={closeness} />
        </Group>
      ) : (
        <Text>{t("assignments.agreement.none")}</Text>
      )}
      {accepted > 0 && (
        <Text size="sm" c="dimmed">
          {t("assignments.agreement.accepted", { count: accepted })}
        </Text>
      )}
    </Fold>
  );
}

function Figures({ count, closeness }: { count: number; closeness: Schemas["Closeness"] }) {
  const { t } = useTranslation();
  const { mean_difference: lean, rank_correlation: rank } = closeness;
  const order = (rho: number) => (rho >= STRONG ? "same" : rho >= FAIR ? "rough" : "other");
  return (
    <Stack gap="xs" flex="1 1 15rem">
      <Text fw={600}>
        {t("assignments.agreement.within", {
          all: String(count),
          close: (count * closeness.share_within_10).toFixed(),
          percent: (100 * closeness.share_within_10).toFixed(),
        })}
      </Text>
      <Text>
        {t("assignments.agreement.apart", {
          points: closeness.mean_absolute_difference.toFixed(1),
        })}
      </Text>
      <Text>
        {t(`assignments.agreement.${lean < 0 ? "lower" : "higher"}`, {
          points: Math.abs(lean).toFixed(1),
        })}
      </Text>
      <Text>
        {rank === null
          ? t("assignments.agreement.order.unknown")
          : t(`assignments.agreement.order.${order(rank)}`, { rank: rank.toFixed(2) })}
      </Text>
    </Stack>
  );
}

/** One unit is one point. The band is where the two are within ten points. */
function Scatter({ pairs }: { pairs: Schemas["Pair"][] }) {
  const { t } = useTranslation();
  return (
    <svg
      className={classes.scatter}
      viewBox="-22 -6 130 126"
      role="img"
      aria-label={t("assignments.agreement.plot")}
    >
      <polygon points="0,100 0,90 90,0 100,0 100,10 10,100" />
      <rect width={100} height={100} />
      <line y1={100} x2={100} />
      {pairs.map(({ automatic, mark, takes }) => (
        <circle key={`${automatic} ${mark}`} cx={mark} cy={100 - automatic} r={1 + takes ** 0.5} />
      ))}
      {TICKS.map((tick) => (
        <g key={tick}>
          <text x={tick} y={108} textAnchor="middle">
            {tick}
          </text>
          <text x={-3} y={102 - tick} textAnchor="end">
            {tick}
          </text>
        </g>
      ))}
      <text x={50} y={117} textAnchor="middle">
        {t("marking.mark")}
      </text>
      <text transform="translate(-15 50) rotate(-90)" textAnchor="middle">
        {t("assignments.agreement.automatic")}
      </text>
    </svg>
  );
}
