import { Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams } from "react-router";
import { api } from "../api/client";
import { DeleteButton } from "../app/DeleteButton";
import { Fold } from "../app/Fold";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { Section } from "../app/Section";
import { at } from "../classrooms/classes";
import { Asking } from "./Asking";
import { DesignFacts } from "./DesignFacts";
import { Report } from "./report/Report";
import { Participants } from "./running/Participants";
import { StepCard } from "./running/StepCard";
import { changingStudy, isOver, LIST_PATH, STEPS, studyQuery, type Study } from "./studies";
import classes from "./Study.module.css";

export function StudyPage() {
  const query = useQuery(studyQuery(Number(useParams().id)));
  return <Loaded query={query}>{(study) => <Guide study={study} />}</Loaded>;
}

function Guide({ study }: { study: Study }) {
  const { t } = useTranslation();
  const { phase } = study;
  return (
    <div className={classes.study}>
      <Page title={study.title} back={{ to: LIST_PATH, label: t("studies.tabs.experiments") }}>
        {study.made_up && (
          <Text fw={600} role="note">
            {t("studies.madeUp")}
          </Text>
        )}
        {!isOver(study) && <Progress study={study} />}
        {phase === "ended" ? (
          <Report study={study} />
        ) : phase === "abandoned" ? (
          <Text>{t("studies.abandoned")}</Text>
        ) : (
          <StepCard study={study} step={phase} />
        )}
        {phase === "design" ? (
          <Section title={t("studies.facts.title")}>
            <DesignFacts study={study} />
          </Section>
        ) : (
          // Names stay off the printed report.
          <Stack gap="lg" className={classes.screenOnly}>
            {phase === "ended" ? (
              <Fold title={t("studies.people.title")} gist={t("studies.people.afterEnd")}>
                <Participants study={study} />
              </Fold>
            ) : (
              <>
                <Section title={t("studies.people.title")}>
                  <Participants study={study} />
                </Section>
                <Fold title={t("studies.facts.title")}>
                  <DesignFacts study={study} />
                </Fold>
              </>
            )}
          </Stack>
        )}
        {!isOver(study) && <WayOut study={study} />}
      </Page>
    </div>
  );
}

function Progress({ study }: { study: Study }) {
  const { t } = useTranslation();
  const now = STEPS.findIndex((step) => step === study.phase);
  return (
    <ol className={classes.steps} aria-label={t("studies.steps")}>
      {STEPS.map((step, index) => (
        <li key={step} aria-current={index === now && "step"} data-done={index < now}>
          <span aria-hidden>{index < now ? <Check size={14} /> : index + 1}</span>
          {t(`studies.phases.${step}`)}
        </li>
      ))}
    </ol>
  );
}

function WayOut({ study }: { study: Study }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const params = at(study);
  if (study.phase === "design")
    return (
      <DeleteButton
        title={t("studies.delete")}
        warning={t("studies.deleteWarning")}
        onDelete={() => api.DELETE("/api/studies/{id}", { params }).then(() => navigate(LIST_PATH))}
      />
    );
  return (
    <Asking
      label={t("studies.abandon")}
      destructive
      action={() => changingStudy(api.POST("/api/studies/{id}/abandon", { params }))}
    >
      <Text>{t("studies.abandonWarning")}</Text>
    </Asking>
  );
}
