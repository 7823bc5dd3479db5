import { Badge, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useLimits } from "../../accounts/session";
import { api } from "../../api/client";
import { isPassing } from "../../api/problem";
import { LeaveGuard } from "../../app/LeaveGuard";
import { Listing, useListing } from "../../app/Listing";
import { ProblemAlert } from "../../app/ProblemAlert";
import { Row } from "../../app/Rows";
import { formatBytes, formatClock, formatMoment } from "../../i18n/format";
import { DropZone } from "../../upload/DropZone";
import { useAttaching } from "../../upload/useAttaching";
import { titleOf } from "../naming";
import { changing, useLessons } from "./lessons";

const RETRIES = 5;

export function LessonsTab() {
  const { t, i18n } = useTranslation();
  const limits = useLimits();
  const lessons = useLessons(useListing().paging);
  const adding = useMutation({
    mutationFn: (body: { recording: string; title: string }) =>
      changing(api.POST("/api/lessons", { body })),
    retry: (failures, error) => failures < RETRIES && isPassing(error),
  });
  const { attach, rows, busy } = useAttaching("lesson", ({ id }, file) =>
    adding.mutate({ recording: id, title: titleOf(file) }),
  );
  return (
    <Stack>
      <Text c="dimmed">{t("lessons.lead")}</Text>
      <DropZone
        hint={t("lessons.limits", {
          hours: String(limits.lesson_seconds / 3600),
          size: formatBytes(limits.lesson_bytes),
        })}
        onFiles={attach}
      />
      {rows}
      {busy && <LeaveGuard>{t("lessons.stay")}</LeaveGuard>}
      <ProblemAlert problem={adding.error} />
      <Listing label={t("dance.tabs.lessons")} query={lessons} empty={t("lessons.empty")}>
        {({ id, title, created_at, job, recording }) => (
          <Row
            key={id}
            to={id}
            title={title}
            detail={formatMoment(created_at, i18n.language)}
            after={
              job.state === "done" ? (
                formatClock(recording.duration_s ?? 0)
              ) : (
                <Badge color={job.state === "failed" ? "red" : "gray"}>
                  {t(`lessons.states.${job.state}`, {
                    percent: String(Math.round(100 * job.progress)),
                  })}
                </Badge>
              )
            }
          />
        )}
      </Listing>
    </Stack>
  );
}
