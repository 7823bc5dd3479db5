import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams } from "react-router";
import { api, bodyOf } from "../api/client";
import { DeleteDialog } from "../app/Dialog";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { RoundCard, Step } from "./RoundCard";
import { RubricStep } from "./RubricStep";
import { SurveyDialog } from "./SurveyDialog";
import { LIST_PATH, pathTo, shown, SURVEYS, useChange, type Survey } from "./surveys";
import { WeightingStart } from "./WeightingStart";
import { useWording } from "./wording";

/** Often enough to watch a room answer. */
const REFRESH_MS = 5000;

export function SurveyPage() {
  const id = Number(useParams().id);
  const survey = useQuery({
    queryKey: [SURVEYS, id],
    queryFn: () => bodyOf(api.GET("/api/surveys/{id}", { params: pathTo({ id }) })),
    refetchInterval: ({ state }) => !!state.data?.rounds.some(({ open }) => open) && REFRESH_MS,
  });
  return <Loaded query={survey}>{(found) => <Steps survey={found} />}</Loaded>;
}

function Steps({ survey }: { survey: Survey }) {
  const { t } = useTranslation();
  const worded = useWording();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = () => setDialog(undefined);
  const params = pathTo(survey);
  const selection = survey.rounds.find(({ kind }) => kind === "selection");
  const weighting = survey.rounds.find(({ kind }) => kind === "weighting");
  return (
    <Page
      title={worded(survey.title)}
      lead={worded(survey.introduction ?? "")}
      back={{ to: LIST_PATH, label: t("surveys.title") }}
    >
      {selection && <RoundCard round={selection} isSettled={!!weighting} />}
      {!survey.rounds.length && <SelectionStart survey={survey} />}
      {weighting ? (
        <RoundCard round={weighting} />
      ) : (
        <WeightingStart survey={survey} selection={selection} />
      )}
      {!!weighting?.results.rubric.length && <RubricStep survey={survey} weighting={weighting} />}
      <Group>
        <Button variant="default" onClick={() => setDialog("edit")}>
          {t("surveys.edit")}
        </Button>
        <Button variant="subtle" color="red" onClick={() => setDialog("delete")}>
          {t("surveys.delete")}
        </Button>
      </Group>
      {dialog === "edit" && (
        <SurveyDialog
          survey={survey}
          onClose={close}
          onSubmit={(body) => shown(api.PATCH("/api/surveys/{id}", { params, body })).then(close)}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          title={t("surveys.delete")}
          onClose={close}
          onDelete={async () => {
            await api.DELETE("/api/surveys/{id}", { params });
            await navigate(LIST_PATH);
          }}
        >
          {t("surveys.deleteAdvice")}
        </DeleteDialog>
      )}
    </Page>
  );
}

function SelectionStart({ survey }: { survey: Survey }) {
  const { t } = useTranslation();
  const start = useChange(() =>
    api.POST("/api/surveys/{id}/rounds", { params: pathTo(survey), body: { kind: "selection" } }),
  );
  return (
    <Step title={t("surveys.selection.title")}>
      <Text c="dimmed">{t("surveys.selection.advice")}</Text>
      <ProblemAlert problem={start.error} />
      <Button w="fit-content" loading={start.isPending} onClick={() => start.mutate()}>
        {t("surveys.selection.start")}
      </Button>
    </Step>
  );
}
