import { Button, Checkbox, Group, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { api, bodyOf } from "../../api/client";
import { LeaveGuard, SAVED } from "../../app/LeaveGuard";
import { Panel } from "../../app/Panel";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at, type Classroom } from "../../classrooms/classes";
import { changingStudy, pageOf, type Study } from "../studies";
import { designOf, feasible, newArm, newDesign, requestOf, testOf } from "./design";
import type { Design } from "./design";
import { GroupFields } from "./GroupFields";
import { EFFECTS, PowerFields } from "./PowerFields";
import { TestFields } from "./TestFields";

export function DesignForm({ existing, classes }: { existing?: Study; classes: Classroom[] }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const arms = [
    newArm(t("studies.design.control"), false),
    newArm(t("studies.design.treated"), true),
  ];
  const [chosen, setChosen] = useState(() => (existing ? designOf(existing) : newDesign(arms)));
  const [test, setTest] = useState(() => testOf(existing));
  const [initial] = useState({ chosen, test });
  const [uploads, setUploads] = useState(0);
  const outcomes = useQuery({
    queryKey: ["outcomes"],
    queryFn: () => bodyOf(api.GET("/api/studies/outcomes")),
  }).data?.kinds[test.kind];
  const feasibleDesign = feasible(chosen, outcomes);
  const design = {
    ...feasibleDesign,
    // A class may have been archived since the design was saved.
    classrooms: chosen.classrooms.filter((id) => classes.some((one) => one.id === id)),
  };
  const change = (changes: Partial<Design>) => setChosen((old) => ({ ...old, ...changes }));
  const saving = useMutation({
    mutationFn() {
      const body = requestOf(design, test);
      return changingStudy(
        existing
          ? api.PUT("/api/studies/{id}", { params: at(existing), body })
          : api.POST("/api/studies", { body }),
      );
    },
    onSuccess: (study) => navigate(pageOf(study), SAVED),
  });

  function fillInTemplate() {
    const words = {
      title: t("studies.template.name"),
      information: t("studies.template.information"),
    };
    change({
      ...newDesign(arms),
      ...words,
      classrooms: chosen.classrooms,
      subject: "guzheng",
      effect_size: EFFECTS.large,
    });
    setTest({ ...testOf(), kind: "guzheng", instructions: t("studies.template.instructions") });
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
      onInvalid={({ target }) => (target as Element).closest("details")?.setAttribute("open", "")}
    >
      <Stack gap="lg">
        {!existing && (
          <Group>
            <Text size="sm" c="dimmed" flex="1 1 20rem">
              {t("studies.template.advice")}
            </Text>
            <Button variant="light" onClick={fillInTemplate}>
              {t("studies.template.use")}
            </Button>
          </Group>
        )}
        <Panel title={t("studies.design.parts.question")}>
          <TextInput
            label={t("studies.design.title")}
            placeholder={t("studies.design.titleExample")}
            required
            withAsterisk={false}
            maxLength={150}
            value={design.title}
            onChange={({ target }) => change({ title: target.value })}
          />
        </Panel>
        <Panel title={t("studies.design.parts.test")}>
          <TestFields
            {...{ design, change, test, setTest, outcomes }}
            onBusy={(busy) => setUploads((count) => count + (busy ? 1 : -1))}
          />
        </Panel>
        <Panel title={t("studies.design.parts.groups")}>
          <GroupFields {...{ design, change, classes }} />
        </Panel>
        <Panel title={t("studies.design.parts.power")}>
          <PowerFields {...{ design, change }} />
        </Panel>
        <Panel title={t("studies.design.parts.consent")}>
          <Textarea
            size="md"
            label={t("studies.facts.information")}
            description={t("studies.design.informationAdvice")}
            required
            withAsterisk={false}
            autosize
            minRows={4}
            maxLength={5000}
            value={design.information}
            onChange={({ target }) => change({ information: target.value })}
          />
          <Checkbox
            size="md"
            label={t("studies.design.minors")}
            description={t("studies.design.minorsAdvice")}
            checked={design.minors}
            onChange={({ target }) => change({ minors: target.checked })}
          />
        </Panel>
        <ProblemAlert problem={saving.error} />
        <Button type="submit" size="md" loading={saving.isPending} disabled={uploads > 0}>
          {t("studies.design.save")}
        </Button>
      </Stack>
      {(chosen !== initial.chosen || test !== initial.test) && (
        <LeaveGuard>{t("studies.design.unsaved")}</LeaveGuard>
      )}
    </form>
  );
}
