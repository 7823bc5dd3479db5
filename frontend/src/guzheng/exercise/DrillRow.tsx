import { Button, Group } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Assigned } from "../../feedback/assigned";
import type feedback from "../../feedback/strings/en";
import { Meter } from "../../feedback/Indicators";

export function DrillRow(props: { assignment: Assigned; name: string; share: number }) {
  const { assignment, name, share } = props;
  const { t } = useTranslation();
  const label = t(`feedback.indicators.${name as keyof typeof feedback.indicators}`);
  return (
    <Group wrap="nowrap">
      <Meter name={name} share={share} flex={1} />
      <Button
        component={Link}
        to={`/guzheng/drills?indicator=${name}&tuning=${String(assignment.options.tuning)}`}
        variant="light"
        px="sm"
        aria-label={t("guzhengExercise.drillFor", { name: label })}
      >
        {t("guzhengExercise.drill")}
      </Button>
    </Group>
  );
}
