import { Button, EmptyState } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, Navigate, useParams } from "react-router";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { useClasses } from "../../classrooms/classes";
import { LIST_PATH, pageOf, studyQuery, type Study } from "../studies";
import { DesignForm } from "./DesignForm";

export function DesignPage({ study }: { study?: Study }) {
  const { t } = useTranslation();
  const back = study
    ? { to: pageOf(study), label: t("studies.design.back") }
    : { to: LIST_PATH, label: t("studies.tabs.experiments") };
  return (
    <Page
      title={t(study ? "studies.design.edit" : "studies.new")}
      lead={t("studies.design.lead")}
      back={back}
    >
      <Loaded query={useClasses()}>
        {(all) => {
          const open = all.filter(({ archived }) => !archived);
          if (open.length) return <DesignForm existing={study} classes={open} />;
          return (
            <EmptyState py="lg" description={t("studies.design.noClass")}>
              <Button component={Link} to="/classes">
                {t("cohorts.toClasses")}
              </Button>
            </EmptyState>
          );
        }}
      </Loaded>
    </Page>
  );
}

export function RedesignPage() {
  return (
    <Loaded query={useQuery(studyQuery(Number(useParams().id)))}>
      {(study) =>
        study.phase === "design" ? (
          <DesignPage study={study} />
        ) : (
          <Navigate to={pageOf(study)} replace />
        )
      }
    </Loaded>
  );
}
