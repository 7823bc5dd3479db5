import { Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { hasStatus } from "../api/problem";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { ProblemAlert } from "../app/ProblemAlert";
import { saveDraft } from "./requests";
import type { Editing } from "./useDraft";

export function Saving({ piece, draft, busy }: Editing & { piece: Schemas["PieceDetail"] }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const saving = useMutation({
    mutationFn: (asCopy: boolean) => saveDraft(draft, asCopy),
    onSuccess: ({ id }) => navigate(`/library/${id}`),
  });
  const button = (asCopy: boolean) => ({
    disabled: busy || draft.job.state !== "done",
    loading: saving.isPending && saving.variables === asCopy,
    onClick: () => saving.mutate(asCopy),
  });
  return (
    <>
      <Group gap="xs">
        {piece.may_change && <Button {...button(false)}>{t("fingering.save")}</Button>}
        <Button {...button(true)} variant={piece.may_change ? "default" : "filled"}>
          {t("fingering.saveCopy")}
        </Button>
        <Text size="xs" c="dimmed" flex="1 1 20rem">
          {t(`fingering.${busy ? "storing" : draft.view.unsaved ? "stored" : "saved"}`)}
        </Text>
      </Group>
      <ProblemAlert problem={saving.error}>
        {hasStatus(saving.error, 409) && (
          <Button variant="default" onClick={() => refresh("fingering")}>
            {t("fingering.reload")}
          </Button>
        )}
      </ProblemAlert>
    </>
  );
}
