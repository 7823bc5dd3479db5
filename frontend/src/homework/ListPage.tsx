import { Button, EmptyState, Group, Stack, Text, Title } from "@mantine/core";
import { TrendingUp } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { Row, Rows } from "../app/Rows";
import { Joining } from "../classrooms/Joining";
import { formatMoment } from "../i18n/format";
import { Invitations } from "../studies/Invitations";
import { UnsentCard } from "../upload/UnsentCard";
import { Grade, StandingBadge } from "./badges";
import { useAllHomework, useUnsentTakes } from "./requests";
import { byUrgency, standingOf, type Homework, type Standing } from "./standing";

const SHELVES = {
  toDo: ["again", "overdue", "due"],
  submitted: ["submitted"],
  marked: ["marked"],
  closed: ["closed"],
} satisfies Record<string, Standing[]>;

export function ListPage() {
  const { t } = useTranslation();
  const query = useAllHomework();
  const unsent = useUnsentTakes();
  return (
    <Page
      title={t("app.sections.homework")}
      actions={
        <Button
          component={Link}
          to="/progress"
          variant="default"
          leftSection={<TrendingUp size={18} />}
        >
          {t("homework.progress")}
        </Button>
      }
    >
      <Joining />
      {unsent.map((card) => (
        <Stack key={card.item.id} gap={4}>
          <Text fw={600}>
            {query.data?.find(({ id }) => id === card.item.data.assignment)?.title}
          </Text>
          <UnsentCard {...card} />
        </Stack>
      ))}
      <Loaded query={query}>
        {(all) => (
          <>
            <Shelf name="toDo" all={all} />
            {/* A study's terms fill a phone's screen, and must not hide what is due. */}
            <Invitations answered={false} />
            <Invitations answered />
            <Shelf name="submitted" all={all} />
            <Shelf name="marked" all={all} />
            <Shelf name="closed" all={all} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Shelf({ name, all }: { name: keyof typeof SHELVES; all: Homework[] }) {
  const { t } = useTranslation();
  const standings: Standing[] = SHELVES[name];
  const held = all.filter((homework) => standings.includes(standingOf(homework)));
  const title = t(`homework.shelves.${name}`);
  if (name === "toDo") held.sort(byUrgency);
  if (!held.length) {
    return (
      name === "toDo" && (
        <EmptyState py="lg" description={t("homework.nothingDue")}>
          <Button component={Link} to="/library" variant="light">
            {t("homework.toLibrary")}
          </Button>
        </EmptyState>
      )
    );
  }
  return (
    <Stack gap="xs">
      <Title order={2}>{title}</Title>
      <Rows label={title}>
        {held.map((homework) => (
          <HomeworkRow key={homework.id} homework={homework} />
        ))}
      </Rows>
    </Stack>
  );
}

function HomeworkRow({ homework }: { homework: Homework }) {
  const { id, title, classroom, due_at: dueAt, work } = homework;
  const { t, i18n } = useTranslation();
  const standing = standingOf(homework);
  const flagged =
    standing === "again" || standing === "overdue" || (standing === "submitted" && work?.late);
  return (
    <Row
      title={title}
      to={`/homework/${id}${standing === "again" || standing === "marked" ? "/teacher" : ""}`}
      detail={
        <>
          {flagged && (
            <div>
              <StandingBadge homework={homework} />
            </div>
          )}
          <Group gap="0 1em">
            <span>{classroom.name}</span>
            {dueAt && t("homework.due", { moment: formatMoment(dueAt, i18n.language) })}
          </Group>
        </>
      }
      after={<Grade work={work} />}
    />
  );
}
