import { Button, type ButtonProps } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Dialog } from "../app/Dialog";
import { ProblemAlert } from "../app/ProblemAlert";

/** Runs changes that need no form, and gives what to render so that a refusal is seen. */
export function useAction() {
  const { t } = useTranslation();
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: (change: () => Promise<unknown>) => change(),
  });
  const refusal = error && (
    <Dialog title={t("classrooms.refused")} onClose={reset}>
      <ProblemAlert problem={error} />
    </Dialog>
  );
  return { run: mutate, isPending, refusal };
}

export function ActionButton({
  action,
  ...look
}: ButtonProps & { action: () => Promise<unknown> }) {
  const { run, isPending, refusal } = useAction();
  return (
    <>
      <Button variant="default" loading={isPending} onClick={() => run(action)} {...look} />
      {refusal}
    </>
  );
}
