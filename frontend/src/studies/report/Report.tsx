import { Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Download, Printer } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../app/Loaded";
import { TableDownload } from "../../app/TableDownload";
import { at } from "../../classrooms/classes";
import { DesignFacts } from "../DesignFacts";
import type strings from "../strings/en";
import { STUDIES, type Study } from "../studies";
import page from "../Study.module.css";
import { useNaming } from "../useNaming";
import { Conclusion } from "./Conclusion";
import { EffectTable, Intervals, SecondaryTable } from "./Effects";
import { FlowDiagram } from "./FlowDiagram";
import { BaselineTable, WeakTable } from "./GroupTables";
import classes from "./Report.module.css";
import { Slopes } from "./Slopes";

type StudyReport = Schemas["StudyReport"];
type PartName = keyof typeof strings.report.parts;

export function Report({ study }: { study: Study }) {
  const { t } = useTranslation();
  const report = useQuery({
    queryKey: [STUDIES, study.id, "report"],
    // The client widens an interval's pair of numbers to a list.
    queryFn: () =>
      bodyOf(api.GET("/api/studies/{id}/report", { params: at(study) })) as Promise<StudyReport>,
  });
  const path = `/api/studies/${study.id}`;
  return (
    <Loaded query={report}>
      {(found) => (
        <>
          <Stack gap={6} className={page.screenOnly}>
            <Group gap="xs">
              <Button leftSection={<Printer size={16} />} onClick={() => print()}>
                {t("studies.report.print")}
              </Button>
              <Button
                component="a"
                href={`${path}/file/zip`}
                download
                variant="default"
                px="xs"
                leftSection={<Download size={16} />}
              >
                {t("studies.report.zip")}
              </Button>
              <TableDownload path={path} />
            </Group>
            <Text size="sm" c="dimmed">
              {t("studies.report.exportAdvice")}
            </Text>
          </Stack>
          <Parts study={study} report={found} />
        </>
      )}
    </Loaded>
  );
}

function Parts({ study, report }: { study: Study; report: StudyReport }) {
  const { t } = useTranslation();
  const { primary, secondary, arms } = report;
  const effects = primary.effects ?? [];
  const weak = (before: "share_before" | "mean_before", after: "share_after" | "mean_after") => (
    <Slopes
      arms={arms}
      threshold={before === "mean_before"}
      pairOf={({ weak }) => {
        const [pre, post] = [weak?.[before], weak?.[after]];
        return pre == null || post == null ? undefined : [100 * pre, 100 * post];
      }}
      isPercent
    />
  );
  return (
    <>
      <Part
        name="conclusion"
        lead={t("studies.report.measured", { outcome: useNaming().outcome(study) })}
      >
        <Conclusion analysis={primary} />
      </Part>
      <Part name="flow">
        <FlowDiagram flow={report.flow} isDrawn={study.scheme !== "existing"} />
      </Part>
      <Part name="baseline" lead={t("studies.report.baselineLead")}>
        <BaselineTable report={report} />
      </Part>
      {effects.length > 0 && (
        <Part
          name="effect"
          lead={t(
            study.allocation?.by_class ? "studies.report.byClassLead" : "studies.report.effectLead",
          )}
        >
          <Intervals effects={effects} />
          <EffectTable effects={effects} />
        </Part>
      )}
      {arms.some(({ lines }) => lines.length) && (
        <Part name="lines" lead={t("studies.report.linesLead")}>
          <Slopes
            arms={arms}
            pairOf={({ pre, post }) => [pre, post]}
            isPercent={study.outcome !== "imported"}
          />
        </Part>
      )}
      {arms.some((arm) => arm.weak) && (
        <>
          <Part name="weakShare" lead={t("studies.report.weakShareLead")}>
            {weak("share_before", "share_after")}
            <WeakTable arms={arms} />
          </Part>
          <Part name="weakMean" lead={t("studies.report.weakMeanLead")}>
            {weak("mean_before", "mean_after")}
          </Part>
        </>
      )}
      {Object.keys(secondary).length > 0 && (
        <Part name="secondary" lead={t("studies.report.secondaryLead")}>
          <SecondaryTable analyses={secondary} hasSeveralGroups={arms.length > 2} />
        </Part>
      )}
      <Part name="design">
        <DesignFacts study={study} />
      </Part>
    </>
  );
}

function Part({ name, lead, children }: { name: PartName; lead?: string; children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <Paper component="section" withBorder className={classes.part}>
      <Stack gap="sm">
        <div>
          <Title order={2}>{t(`studies.report.parts.${name}`)}</Title>
          {lead && (
            <Text size="sm" c="dimmed">
              {lead}
            </Text>
          )}
        </div>
        {children}
      </Stack>
    </Paper>
  );
}
