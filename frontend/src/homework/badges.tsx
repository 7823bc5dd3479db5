import { Badge, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { standingOf, type Homework, type Standing } from "./standing";

const LOOKS = {
  again: { color: "red", variant: "filled" },
  overdue: { color: "red" },
  submitted: {},
  marked: {},
  closed: { color: "gray" },
} satisfies Record<Exclude<Standing, "due">, object>;

export function StandingBadge({ homework }: { homework: Homework }) {
  const { t } = useTranslation();
  const standing = standingOf(homework);
  if (standing === "due") return null;
  const late = standing === "submitted" && homework.work?.late;
  return (
    <Badge component="span" {...LOOKS[standing]}>
      {t(`homework.standings.${late ? "late" : standing}`)}
    </Badge>
  );
}

/** The teacher's mark, or else the automatic score. */
export function Grade({ work }: Pick<Homework, "work">) {
  const { t } = useTranslation();
  if (!work || (work.mark ?? work.auto_score) === null) return null;
  return (
    <Stack gap={0} align="flex-end">
      <Text fz="xl" fw={600} lh={1.1} c={work.mark === null ? "dimmed" : "var(--accent)"}>
        {work.mark ?? Math.round(work.auto_score ?? 0)}
      </Text>
      <Text size="xs" c="dimmed">
        {t(work.mark === null ? "homework.automatic" : "homework.teachersMark")}
      </Text>
    </Stack>
  );
}
