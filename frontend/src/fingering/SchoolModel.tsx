import { Alert, Button, Group, Text } from "@mantine/core";
import { useDidUpdate } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { Fold } from "../app/Fold";
import { Loaded } from "../app/Loaded";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatMoment } from "../i18n/format";
import { JobProgress } from "../jobs/JobProgress";
import { hasEnded } from "../jobs/state";
import type { Instrument } from "./requests";

type Model = Schemas["FingeringModel"];

const POLL_MS = 1000;
const isTraining = (model?: Model) => !!model?.latest?.job && !hasEnded(model.latest.job);

interface Props {
  instrument: Instrument;
  /** Called when another model comes into use. */
  onChange: () => void;
}

export function SchoolModel({ instrument, onChange }: Props) {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["fingering model", instrument],
    queryFn: () =>
      bodyOf(api.GET("/api/fingering-models/{instrument}", { params: { path: { instrument } } })),
    refetchInterval: ({ state }) => isTraining(state.data) && POLL_MS,
  });
  return (
    <Fold title={t("fingering.model.title")} gist={t("fingering.model.gist")}>
      <Text size="sm" c="dimmed">
        {t("fingering.model.about")}
      </Text>
      <Loaded query={query}>
        {(model) => <Training model={model} instrument={instrument} onChange={onChange} />}
      </Loaded>
    </Fold>
  );
}

function Training({ model, instrument, onChange }: Props & { model: Model }) {
  const { t } = useTranslation();
  const { in_use: inUse, latest, corrections, corrections_needed: needed } = model;
  const hasTooFew = corrections < needed;
  useDidUpdate(onChange, [inUse?.id]);
  const asking = useMutation({
    mutationFn: (action: "retrain" | "revert") =>
      bodyOf(
        api.POST(`/api/fingering-models/{instrument}/${action}`, {
          params: { path: { instrument } },
        }),
      ),
    onSuccess: (state) => queryClient.setQueryData(["fingering model", instrument], state),
  });
  const name = inUse?.name ?? t("fingering.shipped");
  return (
    <>
      <Text size="sm">
        {t("fingering.model.inUse", { model: name })}{" "}
        {t("fingering.model.corrections", { count: corrections })}{" "}
        {hasTooFew && t("fingering.model.needs", { needed: String(needed) })}
      </Text>
      {inUse && inUse.id !== latest?.id && <Outcome retraining={inUse} />}
      {latest?.job && (isTraining(model) || asking.isSuccess) && <JobProgress job={latest.job} />}
      {latest && <Outcome retraining={latest} />}
      <ProblemAlert problem={asking.error} />
      <Group gap="xs">
        <Button
          variant="default"
          disabled={hasTooFew || isTraining(model) || asking.isPending}
          onClick={() => asking.mutate("retrain")}
        >
          {t("fingering.model.retrain")}
        </Button>
        {inUse && (
          <Button variant="subtle" onClick={() => asking.mutate("revert")}>
            {t("fingering.model.revert")}
          </Button>
        )}
      </Group>
    </>
  );
}

function Outcome({ retraining }: { retraining: Schemas["Retraining"] }) {
  const { t, i18n } = useTranslation();
  const { name, held_out: heldOut, accuracy_before: before, accuracy_after: after } = retraining;
  if (!heldOut) return null;
  const percent = (share?: number | null) => (100 * (share ?? 0)).toFixed(0);
  return (
    <Alert
      role="status"
      color={retraining.in_use ? undefined : "gray"}
      title={formatMoment(retraining.created_at, i18n.language)}
    >
      {name ? t("fingering.model.kept", { model: name }) : t("fingering.model.dropped")}{" "}
      {t("fingering.model.figures", {
        heldOut: String(heldOut),
        before: percent(before),
        after: percent(after),
      })}
    </Alert>
  );
}
