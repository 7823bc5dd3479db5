import { useTranslation } from "react-i18next";
import type feedback from "../feedback/strings/en";
import type { Study } from "./studies";

/** The words for a design's parts. */
export function useNaming() {
  const { t } = useTranslation();
  const indicator = (name: string) =>
    t(`feedback.indicators.${name as keyof typeof feedback.indicators}`);
  return {
    indicator,
    outcome: (study: Pick<Study, "outcome" | "indicator">) =>
      t(`studies.outcomes.${study.outcome}`, {
        name: study.indicator && indicator(study.indicator),
      }),
    condition: (arm: { feedback_shown: boolean }) =>
      t(arm.feedback_shown ? "studies.withFeedback" : "studies.withoutFeedback"),
  };
}
