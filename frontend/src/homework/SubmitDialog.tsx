import { Alert, List } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { ConfirmDialog } from "../app/Dialog";
import { takeContext } from "../assignments/kinds";
import { isSettled } from "../feedback/takes";
import { submitTake } from "./requests";
import { attemptsLeft, isPastDue, type Homework, type TakeSummary } from "./standing";

interface Props {
  homework: Homework;
  take: TakeSummary;
  best?: TakeSummary;
  onClose: () => void;
}

/** Says what submitting will cost, before it is done. */
export function SubmitDialog({ homework, take, best, onClose }: Props) {
  const { t } = useTranslation();
  const { work } = homework;
  const left = attemptsLeft(homework);
  const [score, bestScore] = [Math.round(take.auto_score ?? 0), Math.round(best?.auto_score ?? 0)];
  const unscored = homework.feedback_shown && take.job && take.auto_score === null;
  const warnings = [
    isPastDue(homework) && work?.stage !== "again" && t("homework.submit.late"),
    left === 1 && t("homework.submit.lastAttempt"),
    unscored && t(isSettled(take) ? "homework.submit.unscored" : "homework.submit.pending"),
    !unscored && bestScore > score && t("homework.submit.notBest", { score: String(bestScore) }),
  ].filter(Boolean);
  const facts = [
    t("homework.submit.heard", takeContext(homework)),
    work?.take && t("homework.submit.replaces"),
    work?.marked_at && t("homework.markStands"),
    left === null && t("homework.submit.unlimited"),
    left !== null && left > 1 && t("homework.submit.leaves", { count: left - 1 }),
  ].filter(Boolean);
  return (
    <ConfirmDialog
      title={t("homework.submit.title", takeContext(homework))}
      confirmLabel={t("homework.submit.confirm")}
      onConfirm={() => submitTake(take.id)}
      onClose={onClose}
    >
      <List spacing={4}>
        {facts.map((fact) => (
          <List.Item key={String(fact)}>{fact}</List.Item>
        ))}
      </List>
      {warnings.length > 0 && <Alert color="red">{warnings.join(" ")}</Alert>}
    </ConfirmDialog>
  );
}
