import { Anchor, Stack, Text, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Piece } from "../api/types";
import { Loaded } from "../app/Loaded";
import { Row, Rows } from "../app/Rows";
import { bylineOf, namesOf } from "../library/naming";
import { useCourse } from "./requests";

const GRADES = ["1", "2", "3"] as const;

export function CourseTab() {
  const { t } = useTranslation();
  return (
    <Loaded query={useCourse()}>
      {({ results }) => (
        <>
          <Text>
            {t(results.length ? "guzheng.course.lead" : "guzheng.course.empty")}{" "}
            <Anchor component={Link} to={results.length ? "tuner" : "drills"} underline="always">
              {t(results.length ? "guzheng.course.tuneFirst" : "guzheng.course.tryDrill")}
            </Anchor>
          </Text>
          {GRADES.map((grade) => (
            <Grade
              key={grade}
              title={t(`guzheng.course.grades.${grade}`)}
              pieces={results.filter(({ slug }) => slug.startsWith(`guzheng-${grade}-`))}
            />
          ))}
          <Text size="sm" c="dimmed">
            {t("guzheng.unreviewed")}
          </Text>
        </>
      )}
    </Loaded>
  );
}

function Grade({ title, pieces }: { title: string; pieces: Piece[] }) {
  const { language } = useTranslation().i18n;
  if (pieces.length === 0) return null;
  return (
    <Stack gap="xs">
      <Title order={2}>{title}</Title>
      <Rows label={title}>
        {pieces.map((piece) => (
          <Row
            key={piece.id}
            to={`/library/${piece.id}`}
            // The library needs the instrument's name before the number, and this page does not.
            title={namesOf(piece, language).title.replace(/^\S+ (?=\d\.\d)/, "")}
            detail={bylineOf(piece, language)}
          />
        ))}
      </Rows>
    </Stack>
  );
}
