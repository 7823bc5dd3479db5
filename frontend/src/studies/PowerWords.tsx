import { Group, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";

const ENOUGH_POWER = 0.8;
const ALPHA = 0.05;
/** No estimate that rests on guesses deserves "100%". */
const SUREST = 0.99;

/** A study's power, for someone who has never heard the word. */
export function PowerWords({ plan, estimate }: Schemas["PowerEstimate"]) {
  const { t } = useTranslation();
  const { power, units_needed: needed, detectable_effect: detectable } = estimate;
  const counted = (count: number) =>
    t(plan.class_size ? "studies.classes" : "studies.students", { count });
  const isEnough = power >= ENOUGH_POWER;
  const percent = String(Math.floor(100 * Math.min(power, SUREST)));
  return (
    <Stack gap={6} role="status">
      <Group wrap="nowrap">
        <Text
          fz="2rem"
          fw={600}
          flex="none"
          c={isEnough ? "var(--accent)" : "var(--mantine-color-error)"}
        >
          {percent}%
        </Text>
        <Text>
          {t(power ? "studies.power.chance" : "studies.power.untestable", {
            who: counted(plan.units),
          })}
        </Text>
      </Group>
      <Text>
        {t(isEnough ? "studies.power.enough" : "studies.power.low")}{" "}
        {!isEnough && needed && t("studies.power.needed", { who: counted(needed) })}{" "}
        {!isEnough &&
          detectable &&
          t("studies.power.detectable", { effect: detectable.toFixed(1) })}
      </Text>
      {power > 0 && (estimate.smallest_p_randomisation ?? 0) > ALPHA && (
        <Text fw={600}>{t("studies.power.unconfirmable")}</Text>
      )}
      <Text size="sm" c="dimmed">
        {t("studies.power.assumes", {
          effect: String(plan.effect_size),
          correlation: String(plan.correlation),
        })}{" "}
        {plan.class_size && t("studies.power.assumesClasses", { icc: String(plan.icc) })}
      </Text>
    </Stack>
  );
}
