import { Badge, Button, Group, NativeSelect, Paper, SimpleGrid, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { nameOf } from "../../accounts/session";
import { Loaded } from "../../app/Loaded";
import { Row, Rows } from "../../app/Rows";
import { usePaged } from "../../app/usePaged";
import { isOver, trackingQuery, type Study, type Tracked, type Tracking } from "../studies";
import { useNaming } from "../useNaming";
import { ConsentDialog } from "./ConsentDialog";
import { isLacking } from "./waiting";

const PAGE_SIZE = 30;
const minutes = (seconds: number) => String(Math.round(seconds / 60));

/** Who is in which group, what they were shown, how much they practised, and who lacks a test. */
export function Participants({ study }: { study: Study }) {
  return (
    <Loaded query={useQuery(trackingQuery(study))}>
      {(tracking) => (
        <Stack gap="sm">
          <Totals study={study} tracking={tracking} />
          <People study={study} students={tracking.students} />
        </Stack>
      )}
    </Loaded>
  );
}

function Totals({ study, tracking: { flow, students } }: { study: Study; tracking: Tracking }) {
  const { t } = useTranslation();
  const naming = useNaming();
  const { counts } = flow;
  const totals = {
    invited: counts.invited,
    consented: counts.consented,
    declined: counts.declined,
    withdrawn: counts.withdrawn + counts.withdrawn_before_allocation,
  };
  return (
    <>
      <Text c="dimmed">
        {(Object.keys(totals) as (keyof typeof totals)[])
          .map((name) => `${t(`studies.flow.${name}`)} ${totals[name]}`)
          .join(" · ")}
      </Text>
      {study.allocation && (
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
          {flow.arms.map((arm) => {
            const members = students.filter(
              (one) => one.arm === arm.arm && one.consent === "given",
            );
            const sum = (name: keyof Practice) => members.reduce((all, one) => all + one[name], 0);
            return (
              <Paper key={arm.arm} withBorder p="sm">
                <Text fw={600}>{arm.name}</Text>
                <Text size="sm">
                  {t("studies.students", { count: members.length })} · {naming.condition(arm)}
                </Text>
                <Text size="sm" c="dimmed">
                  <PracticeLine
                    takes={sum("takes")}
                    practice_s={sum("practice_s")}
                    results_shown={sum("results_shown")}
                  />
                </Text>
              </Paper>
            );
          })}
        </SimpleGrid>
      )}
    </>
  );
}

type Practice = Pick<Tracked, "takes" | "practice_s" | "results_shown">;

function PracticeLine({ takes, practice_s, results_shown }: Practice) {
  return useTranslation().t("studies.people.practice", {
    count: takes,
    minutes: minutes(practice_s),
    shown: String(results_shown),
  });
}

function People({ study, students }: { study: Study; students: Tracked[] }) {
  const { t } = useTranslation();
  const [choice, choose] = useState(0);
  const [opened, open] = useState<number>();
  const filters: [string, (one: Tracked) => boolean][] = [
    [t("studies.people.everyone"), () => true],
    [t("studies.people.consent.invited"), (one) => one.consent === "invited"],
    [t("studies.people.lacking"), (one) => [one.pre_test, one.post_test].some(isLacking)],
    ...(study.allocation ? study.arms : []).map(({ id, name }): (typeof filters)[number] => [
      name,
      (one) => one.arm === id,
    ]),
  ];
  const found = students.filter((one) => filters[choice]?.[1](one));
  const { shown, pager } = usePaged(found, PAGE_SIZE);
  const student = students.find((one) => one.student === opened);
  return (
    <>
      <NativeSelect
        aria-label={t("studies.people.show")}
        w={{ sm: "20rem" }}
        data={filters.map(([label, holds], index) => ({
          value: String(index),
          label: `${label} (${students.filter(holds).length})`,
        }))}
        value={choice}
        onChange={({ target }) => choose(Number(target.value))}
      />
      {found.length > 0 && (
        <Rows label={t("studies.people.title")}>
          {shown.map((one) => (
            <Person key={one.student} study={study} one={one} onOpen={() => open(one.student)} />
          ))}
        </Rows>
      )}
      {pager}
      {student && <ConsentDialog study={study} student={student} onClose={() => open(undefined)} />}
    </>
  );
}

function Person({ study, one, onOpen }: { study: Study; one: Tracked; onOpen: () => void }) {
  const { t } = useTranslation();
  const arm = study.arms.find(({ id }) => id === one.arm);
  const takesPart = one.consent === "given";
  return (
    <Row
      title={nameOf(one)}
      detail={
        <>
          <div>
            {[one.username, study.classrooms.length > 1 && one.classroom, arm?.name]
              .filter(Boolean)
              .join(" · ")}
          </div>
          {arm && takesPart && <PracticeLine {...one} />}
          <Group gap={4} mt={4}>
            {(!takesPart || study.phase === "consent") && (
              <Badge color={takesPart ? undefined : "gray"}>
                {t(`studies.people.consent.${one.consent}`)}
              </Badge>
            )}
            {takesPart && !one.enrolled && !isOver(study) && (
              <Badge color="red">{t("studies.people.leftClass")}</Badge>
            )}
            {one.minor && <Badge color="gray">{t("studies.people.minor")}</Badge>}
            {(["pre_test", "post_test"] as const).map((test) => {
              const state = one[test];
              const color = state === "done" ? undefined : state === "awaited" ? "gray" : "red";
              return (
                state !== "not_set" && (
                  <Badge key={test} color={color}>
                    {t(`studies.people.tests.${state}`, { test: t(`studies.phases.${test}`) })}
                  </Badge>
                )
              );
            })}
          </Group>
        </>
      }
      after={
        (takesPart || study.phase === "consent") && (
          <Button
            variant="subtle"
            px="xs"
            aria-label={t("studies.people.consentOf", { name: nameOf(one) })}
            onClick={onOpen}
          >
            {t("studies.people.manage")}
          </Button>
        )
      }
    />
  );
}
