import { Button, Checkbox, Group, NativeSelect, Paper, Stack, Text, Textarea } from "@mantine/core";
import { TextInput, Title } from "@mantine/core";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { api, bodyOf } from "../../api/client";
import { LeaveGuard, SAVED } from "../../app/LeaveGuard";
import { Loaded } from "../../app/Loaded";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at, type Classroom } from "../../classrooms/classes";
import { PowerWords } from "../PowerWords";
import { changingStudy, pageOf, STUDIES, type Study } from "../studies";
import { designOf, feasible, newArm, newDesign, requestOf, testOf } from "./design";
import type { Design, DesignFields } from "./design";
import { GroupFields } from "./GroupFields";
import { TestFields } from "./TestFields";

/** In standard deviations. The first three are Cohen's. */
const EFFECTS = { small: 0.2, medium: 0.5, large: 0.8, huge: 1.2 };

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
        <Part name="question">
          <TextInput
            label={t("studies.design.title")}
            placeholder={t("studies.design.titleExample")}
            required
            withAsterisk={false}
            maxLength={150}
            value={design.title}
            onChange={({ target }) => change({ title: target.value })}
          />
        </Part>
        <Part name="test">
          <TestFields
            {...{ design, change, test, setTest, outcomes }}
            onBusy={(busy) => setUploads((count) => count + (busy ? 1 : -1))}
          />
        </Part>
        <Part name="groups">
          <GroupFields {...{ design, change, classes }} />
        </Part>
        <Part name="power">
          <PowerFields {...{ design, change }} />
        </Part>
        <Part name="consent">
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
        </Part>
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

type PartName = "question" | "test" | "groups" | "power" | "consent";

function Part({ name, children }: { name: PartName; children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <Paper component="section" withBorder p="md">
      <Stack>
        <Title order={2}>{t(`studies.design.parts.${name}`)}</Title>
        {children}
      </Stack>
    </Paper>
  );
}

function PowerFields({ design, change }: DesignFields) {
  const { t } = useTranslation();
  const { classrooms, scheme, effect_size, arms } = design;
  const groups = arms.flatMap((arm) => arm.groups);
  const query = { classrooms, scheme, effect_size, groups, arms: arms.length };
  const power = useQuery({
    queryKey: [STUDIES, "power", query],
    queryFn: () => bodyOf(api.GET("/api/studies/power", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const choices = (Object.keys(EFFECTS) as (keyof typeof EFFECTS)[]).map((name) => ({
    value: String(EFFECTS[name]),
    label: `${t(`studies.power.effects.${name}`)} (d = ${EFFECTS[name]})`,
  }));
  const isListed = Object.values(EFFECTS).includes(effect_size);
  return (
    <>
      <NativeSelect
        label={t("studies.power.effect")}
        description={t("studies.power.effectAdvice")}
        data={isListed ? choices : [...choices, String(effect_size)]}
        value={effect_size}
        onChange={({ target }) => change({ effect_size: Number(target.value) })}
      />
      {classrooms.length ? (
        <Loaded query={power}>{(found) => <PowerWords {...found} />}</Loaded>
      ) : (
        <Text c="dimmed">{t("studies.power.noClass")}</Text>
      )}
    </>
  );
}
