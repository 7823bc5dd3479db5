import { Alert, Button, Group, List, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Dialog } from "../app/Dialog";
import { ProblemAlert } from "../app/ProblemAlert";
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
  const submission = useMutation({ mutationFn: submitTake, onSuccess: onClose });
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
    <Dialog title={t("homework.submit.title", takeContext(homework))} onClose={onClose}>
      <Stack>
        <List spacing={4}>
          {facts.map((fact) => (
            <List.Item key={String(fact)}>{fact}</List.Item>
          ))}
        </List>
        {warnings.length > 0 && <Alert color="red">{warnings.join(" ")}</Alert>}
        <ProblemAlert problem={submission.error} />
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose} data-autofocus>
            {t("app.cancel")}
          </Button>
          <Button loading={submission.isPending} onClick={() => submission.mutate(take.id)}>
            {t("homework.submit.confirm")}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
