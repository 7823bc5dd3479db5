import { Button, Group, Text } from "@mantine/core";
import { Check, RotateCcw } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { MarkBoxes } from "./MarkBoxes";
import { MarkForm } from "./MarkForm";
import type { MarkingState } from "./useMarking";
import type { Work } from "./work";

interface Props {
  work: Work;
  rubric: Schemas["Criterion"][];
  marking: MarkingState;
  onConfirm: () => void;
  onAccept: () => void;
  /** More to be saved with the mark. */
  children?: ReactNode;
}

export function MarkPanel({ work, rubric, marking, onConfirm, onAccept, children }: Props) {
  const { t } = useTranslation();
  const { entry, faults, isChanged, acceptable } = marking;
  const isAskedAgain = work.stage === "again";

  function status() {
    if (isChanged) return "unsaved";
    if (isAskedAgain) return "again";
    if (work.mark !== null) return work.stage === "to_mark" ? "earlier" : "saved";
    return work.auto_score === null ? "none" : "automatic";
  }

  const alternatives = (
    <Group gap={6} grow preventGrowOverflow={false}>
      {acceptable !== null && (
        <Button variant="light" px={6} leftSection={<Check size={16} />} onClick={onAccept}>
          {t("marking.accept", { score: acceptable.toFixed() })}
        </Button>
      )}
      <Button
        variant={isAskedAgain ? "filled" : "default"}
        color="red"
        px={6}
        aria-pressed={isAskedAgain}
        leftSection={<RotateCcw size={16} />}
        onClick={marking.toggleAgain}
      >
        {t("marking.again")}
      </Button>
    </Group>
  );

  return (
    <MarkForm
      problem={marking.problem}
      isSaving={marking.isSaving}
      {...{ onConfirm, alternatives }}
    >
      <MarkBoxes {...{ entry, rubric, faults }} onChange={marking.edit} />
      {children}
      <Text size="sm" c="dimmed" role="status">
        {t(`marking.status.${status()}`)}
      </Text>
      {work.in_study && work.auto_score !== null && <Text size="sm">{t("marking.inStudy")}</Text>}
    </MarkForm>
  );
}
