import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Assigned } from "../feedback/assigned";
import type { Take } from "../feedback/takes";
import { optionsOf } from "./options";

export function Facts({ assignment }: { assignment: Assigned }) {
  const { t } = useTranslation();
  const { task, by, click } = optionsOf(assignment);
  const facts = [
    t(`rhythm.tasks.${task}.name`),
    t(`rhythm.ways.${by}`),
    t(click ? "rhythm.withClick" : "rhythm.countInOnly"),
  ];
  return <Text c="dimmed">{facts.join(" · ")}</Text>;
}

export function Learn({ homework }: { homework: Assigned }) {
  const { t } = useTranslation();
  return <Text>{t(`rhythm.tasks.${optionsOf(homework).task}.advice`)}</Text>;
}

/** Why nothing is said about keeping to the beat. */
export function Findings({ take: { answer, assessment } }: { take: Take }) {
  const { t } = useTranslation();
  if (answer?.delay_s !== null || !assessment || assessment.doubt) return null;
  return (
    <Text size="sm" c="dimmed">
      {t("rhythm.delay.unmeasured")}
    </Text>
  );
}
