import { Button, CloseButton, Group, NumberInput, Text, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Fold } from "../../app/Fold";
import { useStrayFocus } from "../../app/useStrayFocus";
import { SurveyRubricPicker } from "../../surveys/SurveyRubricPicker";
import { KINDS, type Kind } from "../kinds";
import type { Draft, Fields } from "./draft";

const TEMPLATE = ["notes", "rhythm", "technique", "expression"] as const;
/** One digit, so that each criterion is marked with one key. */
const USUAL_POINTS = 5;
const MOST_CRITERIA = 30;

export function useRubricTemplate() {
  const { t } = useTranslation();
  return (kind: Kind): Draft["rubric"] => {
    const names =
      KINDS[kind].criteria?.(t) ?? TEMPLATE.map((key) => t(`assignments.rubric.${key}`));
    return names.map((name) => ({ name, points: USUAL_POINTS }));
  };
}

export function RubricFields({ draft: { kind, rubric }, change, complaint }: Fields) {
  const { t } = useTranslation();
  const template = useRubricTemplate()(kind);
  const addButton = useStrayFocus(rubric.length);
  return (
    <Fold
      title={t("assignments.rubric.title")}
      gist={rubric.map(({ name }) => name).join(" · ") || t("assignments.rubric.none")}
      insist={!!complaint("rubric")}
    >
      <Text size="sm" c="dimmed">
        {t("assignments.rubric.advice")}
      </Text>
      {rubric.map((criterion, index) => {
        const number = String(index + 1);
        const edit = (part: object) =>
          change({ rubric: rubric.with(index, { ...criterion, ...part }) });
        return (
          <Group key={index} gap="xs" wrap="nowrap">
            <TextInput
              flex={1}
              required
              maxLength={200}
              aria-label={t("assignments.rubric.name", { number })}
              value={criterion.name}
              onChange={({ target }) => edit({ name: target.value })}
            />
            <NumberInput
              size="md"
              hideControls
              w={80}
              required
              min={0.5}
              max={1000}
              aria-label={t("assignments.rubric.points", { number })}
              value={criterion.points}
              onChange={(points) => edit({ points })}
            />
            <CloseButton
              size="lg"
              aria-label={t("assignments.rubric.remove", { number })}
              onClick={() => change({ rubric: rubric.toSpliced(index, 1) })}
            />
          </Group>
        );
      })}
      {complaint("rubric") && <Text c="var(--mantine-color-error)">{complaint("rubric")}</Text>}
      <Group gap="xs">
        {!rubric.length && (
          <Button variant="light" onClick={() => change({ rubric: template })}>
            {t("assignments.rubric.template")}
          </Button>
        )}
        <SurveyRubricPicker onPick={(picked) => change({ rubric: picked })} />
        <Button
          ref={addButton}
          variant="default"
          leftSection={<Plus size={16} />}
          disabled={rubric.length >= MOST_CRITERIA}
          onClick={() => change({ rubric: [...rubric, { name: "", points: USUAL_POINTS }] })}
        >
          {t("assignments.rubric.add")}
        </Button>
      </Group>
    </Fold>
  );
}
