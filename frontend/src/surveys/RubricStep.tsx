import { Button, Switch, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api } from "../api/client";
import { ProblemAlert } from "../app/ProblemAlert";
import { Row, Rows } from "../app/Rows";
import { at } from "../classrooms/classes";
import { Step } from "./Step";
import { useChange, type Round, type Survey } from "./surveys";
import { useWording } from "./wording";

export function RubricStep({ survey, weighting }: { survey: Survey; weighting: Round }) {
  const { t } = useTranslation();
  const worded = useWording();
  const share = useChange((shared: boolean) =>
    api.PATCH("/api/surveys/{id}", { params: at(survey), body: { shared } }),
  );
  const title = t("surveys.rubric.title");
  return (
    <Step title={title}>
      <Text c="dimmed">{t(weighting.open ? "surveys.rubric.notYet" : "surveys.rubric.ready")}</Text>
      {!weighting.open && (
        <>
          <Rows label={title}>
            {weighting.results.rubric.map(({ name, points }) => (
              <Row
                key={name}
                title={worded(name)}
                after={t("surveys.rubric.points", { count: points })}
              />
            ))}
          </Rows>
          <Switch
            label={t("surveys.rubric.share")}
            checked={share.isPending ? share.variables : !!survey.shared}
            onChange={({ target }) => share.mutate(target.checked)}
          />
          <ProblemAlert problem={share.error} />
          <Button w="fit-content" component={Link} to="/assignments/new">
            {t("surveys.rubric.assign")}
          </Button>
        </>
      )}
    </Step>
  );
}
