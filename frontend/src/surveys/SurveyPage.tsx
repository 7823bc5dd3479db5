import { Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams } from "react-router";
import { api, bodyOf } from "../api/client";
import { DeleteButton } from "../app/DeleteButton";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { useStrayFocus } from "../app/useStrayFocus";
import { at } from "../classrooms/classes";
import { RoundCard } from "./RoundCard";
import { RubricStep } from "./RubricStep";
import { Step } from "./Step";
import { SurveyDialog } from "./SurveyDialog";
import { changingSurvey, LIST_PATH, SURVEYS, useChange, type Survey } from "./surveys";
import { WeightingStart } from "./WeightingStart";
import { useWording } from "./wording";

/** Often enough to watch a room answer. */
const REFRESH_MS = 5000;

export function SurveyPage() {
  const id = Number(useParams().id);
  const survey = useQuery({
    queryKey: [SURVEYS, id],
    queryFn: () => bodyOf(api.GET("/api/surveys/{id}", { params: at({ id }) })),
    refetchInterval: ({ state }) => !!state.data?.rounds.some(({ open }) => open) && REFRESH_MS,
  });
  return <Loaded query={survey}>{(found) => <Steps survey={found} />}</Loaded>;
}

function Steps({ survey }: { survey: Survey }) {
  const { t } = useTranslation();
  const worded = useWording();
  const navigate = useNavigate();
  const [isEditing, setEditing] = useState(false);
  const close = () => setEditing(false);
  const params = at(survey);
  const selection = survey.rounds.find(({ kind }) => kind === "selection");
  const weighting = survey.rounds.find(({ kind }) => kind === "weighting");
  const steps = useStrayFocus<HTMLDivElement>(survey.rounds.length);
  return (
    <Page
      title={worded(survey.title)}
      lead={worded(survey.introduction ?? "")}
      back={{ to: LIST_PATH, label: t("surveys.title") }}
    >
      <Stack ref={steps} tabIndex={-1} gap="lg" style={{ outline: "none" }}>
        {selection && <RoundCard round={selection} isSettled={!!weighting} />}
        {!survey.rounds.length && <SelectionStart survey={survey} />}
        {weighting ? (
          <RoundCard round={weighting} />
        ) : (
          <WeightingStart survey={survey} selection={selection} />
        )}
        {!!weighting?.results.rubric.length && <RubricStep survey={survey} weighting={weighting} />}
      </Stack>
      <Group>
        <Button variant="default" onClick={() => setEditing(true)}>
          {t("surveys.edit")}
        </Button>
        <DeleteButton
          title={t("surveys.delete")}
          warning={t("surveys.deleteAdvice")}
          onDelete={async () => {
            await api.DELETE("/api/surveys/{id}", { params });
            await navigate(LIST_PATH);
          }}
        />
      </Group>
      {isEditing && (
        <SurveyDialog
          survey={survey}
          onClose={close}
          onSubmit={(body) =>
            changingSurvey(api.PATCH("/api/surveys/{id}", { params, body })).then(close)
          }
        />
      )}
    </Page>
  );
}

function SelectionStart({ survey }: { survey: Survey }) {
  const { t } = useTranslation();
  const start = useChange(() =>
    api.POST("/api/surveys/{id}/rounds", { params: at(survey), body: { kind: "selection" } }),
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
