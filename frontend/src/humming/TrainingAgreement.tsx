import { Paper, Stack, Switch } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import { Panel } from "../app/Panel";
import { ProblemAlert } from "../app/ProblemAlert";

const AGREEMENT = {
  queryKey: ["search-training", "own"],
  queryFn: () => bodyOf(api.GET("/api/me/search-training")),
};

export function TrainingPanel() {
  const { t } = useTranslation();
  return (
    <Panel title={t("humming.training.title")}>
      <AgreementSwitch />
    </Panel>
  );
}

/** For a hum just confirmed. Whoever has agreed before is not asked again. */
export function TrainingOffer() {
  const { data } = useQuery(AGREEMENT);
  const [offered, setOffered] = useState(false);
  if (data?.agreed === false && !offered) setOffered(true);
  if (!offered) return null;
  return (
    <Paper withBorder p="sm">
      <AgreementSwitch />
    </Paper>
  );
}

function AgreementSwitch() {
  const { t } = useTranslation();
  const { data, error } = useQuery(AGREEMENT);
  const saving = useMutation({
    mutationFn: (agreed: boolean) =>
      bodyOf(api.PUT("/api/me/search-training", { body: { agreed } })),
    onSuccess: (saved) => queryClient.setQueryData(AGREEMENT.queryKey, saved),
  });
  return (
    <Stack gap="xs">
      <Switch
        size="md"
        label={t("humming.training.agree")}
        description={t("humming.training.terms")}
        disabled={!data}
        checked={saving.isPending ? saving.variables : Boolean(data?.agreed)}
        onChange={(event) => saving.mutate(event.currentTarget.checked)}
      />
      <ProblemAlert problem={saving.error ?? error} />
    </Stack>
  );
}
