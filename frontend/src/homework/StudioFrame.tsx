import { ActionIcon, Group, Paper, Text } from "@mantine/core";
import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { PageTitle } from "../app/PageTitle";
import classes from "./Homework.module.css";
import type { Homework } from "./standing";

interface Props {
  homework: Homework;
  /** Beside the title, and read out when it changes. */
  status?: ReactNode;
  children: ReactNode;
}

/** One screen that never scrolls as a whole. It is a column, in which one child takes the room that is left. */
export function StudioFrame({ homework, status, children }: Props) {
  const { t } = useTranslation();
  return (
    <div className={classes.studio}>
      <Group gap={4} wrap="nowrap">
        <ActionIcon
          component={Link}
          to={`/homework/${homework.id}`}
          size={40}
          variant="subtle"
          aria-label={t("homework.studio.back")}
        >
          <ChevronLeft />
        </ActionIcon>
        <PageTitle fz="lg" lineClamp={1} flex={1}>
          {homework.title}
        </PageTitle>
        <Text role="status" fw={600} c="var(--accent)" flex="none">
          {status}
        </Text>
      </Group>
      {children}
    </div>
  );
}

/** The child that takes that room, and scrolls: what is to be performed. */
export function Stand({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  return (
    <Paper
      withBorder
      className={classes.stand}
      tabIndex={0}
      role="group"
      aria-label={t("homework.studio.music")}
    >
      {children}
    </Paper>
  );
}
