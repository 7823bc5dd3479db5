import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useExplain } from "../../i18n/explain";

const VERDICTS = [
  "higher",
  "lower",
  "unclear",
  "one_of_many",
  "not_randomised",
  "unconfirmed",
] as const;

/** The server decides what may be claimed. A headline only shortens it. */
export function Conclusion({ analysis }: { analysis: Schemas["Analysis"] }) {
  const { t } = useTranslation();
  const explain = useExplain();
  const { effects = [], warnings = [], reason, groups } = analysis;
  return (
    <>
      {!effects.length && (
        <Text size="lg" fw={600}>
          {t("studies.report.untested")}
        </Text>
      )}
      {effects.map(({ group, conclusion }) => {
        const verdict = VERDICTS.find((name) => conclusion.code === `conclusion_${name}`);
        return (
          <div key={group}>
            <Text size="lg" fw={600}>
              {verdict &&
                t(`studies.report.verdicts.${verdict}`, { group, control: groups[0]?.group ?? "" })}
            </Text>
            <Text>{explain(conclusion)}</Text>
          </div>
        );
      })}
      {reason && <Text>{explain(reason)}</Text>}
      <Text size="sm" c="dimmed">
        {[...warnings.map(explain), t("studies.report.scope")].join(" ")}
      </Text>
    </>
  );
}
