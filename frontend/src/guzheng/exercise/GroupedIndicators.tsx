import { Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Fold } from "../../app/Fold";
import type { Assigned } from "../../feedback/assigned";
import { Indicators, WEAK_SHARE } from "../../feedback/Indicators";
import type { Assessment } from "../../feedback/verdicts";
import { DrillRow } from "./DrillRow";
import { GROUPS } from "./groups";

interface Props {
  assignment: Assigned;
  shares: Assessment["indicators"];
}

/** The weak ones first, each with its drill. The whole list would fill a phone twice, so it is folded. */
export function GroupedIndicators({ assignment, shares }: Props) {
  const { t } = useTranslation();
  const all = Object.entries(shares);
  const weak = all.filter(([, share]) => share < WEAK_SHARE).sort(([, a], [, b]) => a - b);
  return (
    <Stack gap="sm">
      <Text fw={600}>{t(weak.length ? "guzhengExercise.weak" : "guzhengExercise.noneWeak")}</Text>
      {weak.map(([name, share]) => (
        <DrillRow key={name} assignment={assignment} name={name} share={share} />
      ))}
      <Fold title={t("guzhengExercise.all")} gist={String(all.length)}>
        {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((group) => {
          const own = GROUPS[group].flatMap((name) => all.filter(([each]) => each === name));
          return (
            own.length > 0 && (
              <Stack
                key={group}
                gap={4}
                role="group"
                aria-label={t(`guzhengExercise.groups.${group}`)}
              >
                <Text size="sm" fw={600} c="var(--accent)">
                  {t(`guzhengExercise.groups.${group}`)}
                </Text>
                <Indicators shares={Object.fromEntries(own)} />
              </Stack>
            )
          );
        })}
      </Fold>
      <Text size="xs" c="dimmed">
        {t("guzhengExercise.notTheFinger")}
      </Text>
    </Stack>
  );
}
