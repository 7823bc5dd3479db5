import { Button, Paper, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "../app/ProblemAlert";

interface Props {
  problem: Error | null;
  isSaving: boolean;
  onConfirm: () => void;
  children: ReactNode;
  /** Under the button that saves. */
  alternatives?: ReactNode;
}

export function MarkForm({ problem, isSaving, onConfirm, children, alternatives }: Props) {
  const { t } = useTranslation();
  return (
    <Paper
      component="form"
      withBorder
      p="sm"
      aria-label={t("marking.title")}
      onSubmit={(event) => {
        event.preventDefault();
        (document.activeElement as HTMLElement).blur(); // No shortcut acts in a field.
        onConfirm();
      }}
    >
      <Stack gap="xs">
        {children}
        <ProblemAlert problem={problem} />
        <Button type="submit" size="md" loading={isSaving}>
          {t("marking.confirm")}
        </Button>
        {alternatives}
      </Stack>
    </Paper>
  );
}
