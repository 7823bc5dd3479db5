import { Stack, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { KINDS } from "../assignments/kinds";
import type { Assigned } from "./assigned";
import type strings from "./strings/en";
import { Meter, WEAK_SHARE } from "./Indicators";

export type WatchedName = keyof typeof strings.indicators;

/** What the teacher saw. It is theirs, so it is shown even where automatic feedback is withheld. */
export function Watched(props: { assignment: Assigned; shares: Record<string, number> }) {
  const { t } = useTranslation();
  const { Weak } = KINDS[props.assignment.kind];
  const weakestFirst = Object.entries(props.shares).sort(([, a], [, b]) => a - b);
  if (!weakestFirst.length) return null;
  return (
    <Stack gap="sm" component="section" aria-label={t("feedback.watched")}>
      <Title order={2}>{t("feedback.watched")}</Title>
      {weakestFirst.map(([name, share]) =>
        Weak && share < WEAK_SHARE ? (
          <Weak key={name} assignment={props.assignment} name={name} share={share} />
        ) : (
          <Meter key={name} name={name} share={share} />
        ),
      )}
    </Stack>
  );
}
