import { Anchor, Breadcrumbs, Button, Group, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { clearedFrom, LEVELS, useFilters } from "./filters";

interface Props {
  choices: Schemas["CohortChoices"];
  students: Schemas["CohortPart"][];
}

/** The way back up, and for a class's own teacher the way on to its marks. */
export function Trail({ choices, students }: Props) {
  const { t } = useTranslation();
  const { filters, linkTo } = useFilters();
  const named = { ...choices, student: students };
  const steps = [
    { name: t("cohorts.all.classroom"), to: linkTo(clearedFrom(0)) },
    ...LEVELS.flatMap((level, place) =>
      named[level]
        .filter(({ key }) => key === filters[level])
        .map(({ name }) => ({ name, to: linkTo(clearedFrom(place + 1)) })),
    ),
  ];
  const { classroom, student } = filters;
  const teaching = choices.classroom.some(({ key, teaching }) => key === classroom && teaching);
  if (steps.length === 1) return null;
  return (
    <Group justify="space-between" gap="xs">
      <nav aria-label={t("cohorts.trail")}>
        <Breadcrumbs separator="›" separatorMargin={6} style={{ flexWrap: "wrap", rowGap: 8 }}>
          {steps.map(({ name, to }, place) =>
            place === steps.length - 1 ? (
              <Text key={to} fw={600} aria-current="page">
                {name}
              </Text>
            ) : (
              <Anchor key={to} component={Link} to={to}>
                {name}
              </Anchor>
            ),
          )}
        </Breadcrumbs>
      </nav>
      {teaching && (
        <Button
          component={Link}
          variant="default"
          to={`/classes/${classroom}/${student ? `students/${student}` : "gradebook"}`}
        >
          {t(student ? "cohorts.theirWork" : "gradebook.title")}
        </Button>
      )}
    </Group>
  );
}
