import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import type assignments from "../assignments/strings/en";
import type feedback from "../feedback/strings/en";

const MINUTE_S = 60;
const HOUR_S = 3600;
/** Below this, hours would be fractions. */
const HOURS_FROM_S = 3 * HOUR_S;

/** Words for what the API sends as codes and seconds. */
export function useNames() {
  const { t, i18n } = useTranslation();
  const number = (value: number, digits = 0) =>
    value.toLocaleString(i18n.language, { maximumFractionDigits: digits });
  return {
    number,
    kind: (name: string) => t(`assignments.kinds.${name as keyof typeof assignments.kinds}.name`),
    indicator: (name: string) =>
      t(`feedback.indicators.${name as keyof typeof feedback.indicators}`),
    duration: (seconds: number) =>
      seconds < HOURS_FROM_S
        ? t("cohorts.minutes", { amount: number(seconds / MINUTE_S, seconds < HOUR_S ? 1 : 0) })
        : t("cohorts.hours", { amount: number(seconds / HOUR_S) }),
  };
}

/** In seconds, among the students who have had work to do. */
export const practiceEach = ({ practice_s, assigned }: Schemas["CohortTally"]) =>
  practice_s / Math.max(assigned, 1);

export const inMinutes = (seconds: number) => seconds / MINUTE_S;
