import { Button, Checkbox, SimpleGrid, Text } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { ProblemAlert } from "../app/ProblemAlert";
import { at } from "../classrooms/classes";
import { Step } from "./Step";
import { useChange, type Round, type Survey } from "./surveys";
import { useWording } from "./wording";

const FEWEST_FACTORS = 2;

export function WeightingStart({ survey, selection }: { survey: Survey; selection?: Round }) {
  const { t } = useTranslation();
  const worded = useWording();
  const [dropped, setDropped] = useState<string[]>([]);
  const offered = selection?.results.kept ?? survey.factors;
  const start = useChange(() =>
    api.POST("/api/surveys/{id}/rounds", {
      params: at(survey),
      body: { kind: "weighting", dropped },
    }),
  );
  return (
    <Step title={t("surveys.weighting.title")}>
      <Text c="dimmed">{t("surveys.weighting.advice")}</Text>
      {offered.length < FEWEST_FACTORS ? (
        <Text>{t("surveys.weighting.waiting")}</Text>
      ) : (
        <>
          <Checkbox.Group
            label={t("surveys.weighting.factors")}
            description={t(`surveys.weighting.${selection ? "afterSelection" : "noSelection"}`)}
            value={offered.filter((name) => !dropped.includes(name))}
            onChange={(ticked) => setDropped(offered.filter((name) => !ticked.includes(name)))}
          >
            <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm" mt="sm">
              {offered.map((name) => (
                <Checkbox key={name} value={name} label={worded(name)} />
              ))}
            </SimpleGrid>
          </Checkbox.Group>
          <ProblemAlert problem={start.error} />
          <Button
            w="fit-content"
            variant={selection ? "filled" : "default"}
            loading={start.isPending}
            onClick={() => start.mutate()}
          >
            {t("surveys.weighting.start")}
          </Button>
        </>
      )}
    </Step>
  );
}
