import { Button } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { ConfirmDialog } from "../app/Dialog";

/** For a take that a teacher uploaded under the wrong student's name. */
export function TakeBackButton({ onTakeBack }: { onTakeBack: () => Promise<unknown> }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="subtle" color="red" px="xs" h={42} onClick={() => setAsking(true)}>
        {t("assignments.takeBack.open")}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t("assignments.takeBack.title")}
          onClose={() => setAsking(false)}
          confirmLabel={t("assignments.takeBack.open")}
          destructive
          onConfirm={onTakeBack}
        >
          {t("assignments.takeBack.warning")}
        </ConfirmDialog>
      )}
    </>
  );
}
