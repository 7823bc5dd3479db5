import { Button, Group, Tabs, Text } from "@mantine/core";
import { Mic } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate, useParams } from "react-router";
import { NotFoundPage } from "../app/ErrorPages";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { KINDS, mayMakeTake, takeContext } from "../assignments/kinds";
import { formatMoment } from "../i18n/format";
import { useMarkRead } from "../inbox/reading";
import { Grade, StandingBadge } from "./badges";
import classes from "./Homework.module.css";
import { LearnTab } from "./LearnTab";
import { useHomework } from "./requests";
import { attemptsLeft, type Homework } from "./standing";
import { Studio } from "./Studio";
import { TakesTab } from "./TakesTab";
import { TeacherTab } from "./TeacherTab";

const TABS = { learn: LearnTab, takes: TakesTab, teacher: TeacherTab };
type Tab = keyof typeof TABS;

export function HomeworkPage() {
  const { id, tab = "learn" } = useParams();
  const query = useHomework(Number(id));
  useMarkRead({ assignment: query.data?.id, news: "assigned" });
  if (tab !== "record" && !Object.hasOwn(TABS, tab)) return <NotFoundPage />;
  return (
    <Loaded query={query}>
      {(homework) =>
        tab === "record" ? (
          <Studio key={id} homework={homework} />
        ) : (
          <Tabbed key={id} homework={homework} tab={tab as Tab} />
        )
      }
    </Loaded>
  );
}

function Tabbed({ homework, tab }: { homework: Homework; tab: Tab }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const Content = TABS[tab];
  const { label, Icon = Mic } = KINDS[homework.kind].begin ?? {};
  return (
    <Page
      title={homework.title}
      back={{ to: "/homework", label: t("app.sections.homework") }}
      actions={<Grade work={homework.work} />}
    >
      <Terms homework={homework} />
      <Tabs
        value={tab}
        onChange={(to) => navigate(`/homework/${homework.id}/${to}`, { preventScrollReset: true })}
      >
        <Tabs.List grow>
          {(Object.keys(TABS) as Tab[]).map((name) => (
            <Tabs.Tab key={name} value={name} h={44}>
              {name === "takes"
                ? t("homework.tabs.takes", takeContext(homework))
                : t(`homework.tabs.${name}`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={tab} pt="md">
          <Content homework={homework} />
        </Tabs.Panel>
      </Tabs>
      {mayMakeTake(homework) && (
        <div className={classes.dock}>
          <Button
            component={Link}
            to={`/homework/${homework.id}/record`}
            fullWidth
            size="md"
            leftSection={<Icon size={20} />}
          >
            {label?.(t) ?? t("homework.recordOrUpload")}
          </Button>
        </div>
      )}
    </Page>
  );
}

function Terms({ homework }: { homework: Homework }) {
  const { classroom, due_at: dueAt, accepts_late: acceptsLate } = homework;
  const { t, i18n } = useTranslation();
  const count = attemptsLeft(homework);
  const terms = [
    classroom.name,
    dueAt && t("homework.due", { moment: formatMoment(dueAt, i18n.language) }),
    dueAt && !acceptsLate && t("homework.noLateWork"),
    !homework.feedback_shown && t("homework.noFeedback"),
    count !== null && t("homework.attemptsLeft", { count }),
  ];
  return (
    <Group gap="2px 0.75rem" mt="-0.75rem">
      <StandingBadge homework={homework} />
      <Text size="sm" c="dimmed">
        {terms.filter(Boolean).join(" · ")}
      </Text>
    </Group>
  );
}
