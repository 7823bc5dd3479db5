import { Badge } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { formatShare } from "../../i18n/format";
import { hasEnded } from "../../jobs/state";
import { isExample, type Vocabulary } from "./vocabularies";

/** Whether a vocabulary has learnt anything, and how well. */
export function Standing({ vocabulary }: { vocabulary: Vocabulary }) {
  const { t } = useTranslation();
  const { job, training, method_in_use } = vocabulary;
  const result = training?.methods.find(({ method }) => method === method_in_use);
  if (job && !hasEnded(job))
    return <Badge color="gray">{t("vocabularies.standing.training")}</Badge>;
  if (!training) return <Badge color="gray">{t("vocabularies.standing.untrained")}</Badge>;
  if (isExample(vocabulary))
    return <Badge color="gray">{t("vocabularies.standing.example")}</Badge>;
  if (!result) return <Badge color="red">{t("vocabularies.standing.outdated")}</Badge>;
  return (
    <Badge>{t("vocabularies.standing.trained", { accuracy: formatShare(result.accuracy) })}</Badge>
  );
}
