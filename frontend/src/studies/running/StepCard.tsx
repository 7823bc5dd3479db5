import { Alert, Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { nameOf } from "../../accounts/session";
import { api, bodyOf } from "../../api/client";
import { Loaded } from "../../app/Loaded";
import { ActionButton } from "../../classrooms/Action";
import { at } from "../../classrooms/classes";
import { BlindLink } from "../../marking/BlindLink";
import { Asking } from "../Asking";
import { PowerWords } from "../PowerWords";
import { changingStudy, pageOf, STEPS, STUDIES, trackingQuery } from "../studies";
import type { Step, Study, Tracking } from "../studies";
import { ScoreImport } from "./ScoreImport";
import { isAwaited } from "./waiting";

/** More names than this would push the button out of sight, and the list on the page has them all. */
const MOST_NAMED = 12;

interface Props {
  study: Study;
  step: Exclude<Step, "ended">;
}

/** Where the study stands, what to do now, and the way on. */
export function StepCard({ study, step }: Props) {
  const { t } = useTranslation();
  const tracking = useQuery(trackingQuery(study)).data;
  const params = at(study);
  const to = STEPS[STEPS.indexOf(step) + 1] as Exclude<Step, "design">;
  const isImported = study.outcome === "imported";
  const isTest = step === "pre_test" || step === "post_test";
  const words = step === "allocation" && study.scheme === "existing" ? "placing" : step;
  return (
    <Paper component="section" withBorder p="md">
      <Stack>
        <Title order={2}>{t(`studies.step.${words}.title`)}</Title>
        <Text>
          {t(`studies.step.${words}.now`)}{" "}
          {step === "scoring" &&
            t(`studies.scoring.${study.outcome === "indicator" ? "score" : study.outcome}`)}
          {isTest && t(isImported ? "studies.testElsewhere" : "studies.testHere")}
        </Text>
        {step === "practice" && study.allocation?.seed != null && (
          <Text size="sm" c="dimmed">
            {t("studies.seed", { seed: String(study.allocation.seed) })}
          </Text>
        )}
        {step === "design" && <Power study={study} />}
        {step === "consent" && !!tracking?.flow.counts.consented && (
          <Power study={study} tracking={tracking} />
        )}
        {isImported && step !== "design" && step !== "consent" && step !== "practice" && (
          <ScoreImport key={`import ${step}`} study={study} />
        )}
        {tracking && <Awaited study={study} tracking={tracking} />}
        {step === "scoring" && <BlindLink />}
        <Group>
          <Asking
            key={step}
            label={t(`studies.step.${words}.next`)}
            action={() =>
              changingStudy(api.POST("/api/studies/{id}/advance", { params, body: { to } }))
            }
          >
            <Text>{t(`studies.step.${words}.warning`)}</Text>
            {isImported && isTest && <Text>{t("studies.import.later")}</Text>}
            <LastLook study={study} />
            <Text fw={600}>{t("studies.noWayBack")}</Text>
          </Asking>
          {step === "design" && (
            <Button component={Link} to={`${pageOf(study)}/design`} variant="default" size="md">
              {t("studies.design.edit")}
            </Button>
          )}
          {step === "consent" && (
            <ActionButton
              size="md"
              action={() => changingStudy(api.POST("/api/studies/{id}/invite", { params }))}
            >
              {t("studies.inviteLatecomers")}
            </ActionButton>
          )}
          {step === "practice" && (
            <Button component={Link} to="/classes" variant="default" size="md">
              {t("studies.setPractice")}
            </Button>
          )}
        </Group>
      </Stack>
    </Paper>
  );
}

/** For everyone who could take part or, given the tracking, for those who have agreed so far. */
function Power({ study, tracking }: { study: Study; tracking?: Tracking }) {
  const { t } = useTranslation();
  const isByClass = study.scheme === "class" || study.arms.some((arm) => arm.classrooms?.length);
  const agreed = tracking?.students.filter(({ consent }) => consent === "given");
  const query = { units: isByClass ? undefined : agreed?.length };
  const power = useQuery({
    queryKey: [STUDIES, study.id, "power", query],
    queryFn: () => bodyOf(api.GET("/api/studies/{id}/power", { params: { ...at(study), query } })),
  });
  return (
    power.data && (
      <div>
        {query.units !== undefined && <Text fw={600}>{t("studies.power.soFar")}</Text>}
        <PowerWords {...power.data} />
      </div>
    )
  );
}

/** Mounting it asks the server again, so the warning is of this moment. */
function LastLook({ study }: { study: Study }) {
  return (
    <Loaded query={useQuery(trackingQuery(study))}>
      {(tracking) => <Awaited study={study} tracking={tracking} isLeaving />}
    </Loaded>
  );
}

function Awaited(props: { study: Study; tracking: Tracking; isLeaving?: boolean }) {
  const { study, tracking, isLeaving } = props;
  const { t, i18n } = useTranslation();
  if (tracking.awaiting_marks)
    return <Text fw={600}>{t("studies.awaited.marks", { count: tracking.awaiting_marks })}</Text>;
  const names = tracking.students.filter((one) => isAwaited(one, study)).map(nameOf);
  if (!names.length) return null;
  const what = study.phase === "consent" ? "answer" : "test";
  return (
    <Alert color={isLeaving ? "red" : "gray"} role="note" icon={<TriangleAlert />}>
      <Text size="sm" fw={600}>
        {t(`studies.awaited.${what}`, { count: names.length })}
      </Text>
      {new Intl.ListFormat(i18n.language, { style: "narrow" }).format(names.slice(0, MOST_NAMED))}
      {names.length > MOST_NAMED && "…"}
      {isLeaving && (
        <Text size="sm" mt={4}>
          {t(`studies.awaited.${what}Cost`)}
        </Text>
      )}
    </Alert>
  );
}
