import { Alert, Anchor, Code, List, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { CircleCheck, TriangleAlert } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, bodyOf } from "../api/client";
import type { Notice, Schemas } from "../api/types";
import { Figures } from "../app/Figures";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { Panel } from "../app/Panel";
import { ProblemAlert } from "../app/ProblemAlert";
import { useExplain } from "../i18n/explain";
import { formatBytes, formatClock, formatMoment } from "../i18n/format";
import { Failures } from "./Failures";
import { Models } from "./Models";

const POLL_MS = 10_000;

export function StatusPage() {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["status"],
    queryFn: () => bodyOf(api.GET("/api/status")),
    refetchInterval: POLL_MS,
  });
  const { data } = query;
  const lead = data && t("status.lead", { ...data, mode: t(`status.modes.${data.mode}`) });
  return (
    <Page title={t("app.sections.status")} lead={lead}>
      <Loaded query={query}>
        {(status) => (
          <>
            {/* A server that has stopped answering must not go on looking well. */}
            {query.error ? (
              <ProblemAlert problem={query.error} />
            ) : (
              <Verdict concerns={status.concerns} />
            )}
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              {status.lanes.map((lane) => (
                <Lane key={lane.lane} {...lane} />
              ))}
            </SimpleGrid>
            <Failures failed={status.failed} />
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              <Disk {...status.disk} />
              <Backup backup={status.last_backup} />
            </SimpleGrid>
            <Models own={status.school_models} shipped={status.shipped_models} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Verdict({ concerns }: { concerns: Notice[] }) {
  const { t } = useTranslation();
  const explain = useExplain();
  if (concerns.length === 0) {
    return (
      <Alert role="status" icon={<CircleCheck />} title={t("status.well")}>
        {t("status.wellDetail")}
      </Alert>
    );
  }
  return (
    <Alert color="red" icon={<TriangleAlert />} title={t("status.attention")}>
      <List size="sm" spacing={4}>
        {concerns.map((concern) => (
          <List.Item key={concern.code}>{explain(concern)}</List.Item>
        ))}
      </List>
    </Alert>
  );
}

function Lane({ lane, workers, waiting, running, oldest_wait_s: waitS }: Schemas["LaneStatus"]) {
  const { t } = useTranslation();
  return (
    <Panel title={t(`status.lanes.${lane}`)} lead={t(`status.lanes.${lane}Work`)}>
      <Figures
        of={[
          [t("status.lanes.workers"), workers.length],
          [t("status.lanes.running"), running],
          [t("status.lanes.waiting"), waiting],
          [t("status.lanes.oldest"), waitS === null ? "–" : formatClock(waitS)],
        ]}
      />
      <Text
        size="sm"
        c={workers.length ? "dimmed" : "var(--mantine-color-error)"}
        style={{ overflowWrap: "anywhere" }}
      >
        {workers.join(" · ") || t("status.lanes.noWorker")}
      </Text>
    </Panel>
  );
}

function Disk({ files_bytes, database_bytes, free_bytes }: Schemas["Disk"]) {
  const { t } = useTranslation();
  return (
    <Panel
      title={t("status.disk.title")}
      lead={free_bytes === null ? t("status.disk.bucket") : undefined}
    >
      <Figures
        of={[
          [t("status.disk.files"), formatBytes(files_bytes)],
          [t("status.disk.database"), formatBytes(database_bytes)],
          [t("status.disk.free"), free_bytes === null ? "–" : formatBytes(free_bytes)],
        ]}
      />
      <Anchor component={Link} to="/school" size="sm" w="fit-content" py={10} my={-10}>
        {t("status.disk.settings")}
      </Anchor>
    </Panel>
  );
}

function Backup({ backup }: { backup: Schemas["LastBackup"] | null }) {
  const { t, i18n } = useTranslation();
  return (
    <Panel title={t("status.backup.title")}>
      {backup ? (
        <div>
          <Text fw={600}>{formatMoment(backup.made_at, i18n.language)}</Text>
          <Text size="sm" c="dimmed" style={{ overflowWrap: "anywhere" }}>
            {backup.name} · {formatBytes(backup.size_bytes)}
          </Text>
        </div>
      ) : (
        <Text fw={600} c="var(--mantine-color-error)">
          {t("status.backup.none")}
        </Text>
      )}
      <Text size="sm">
        {t("status.backup.how")} <Code>mused backup school.zip</Code>
      </Text>
    </Panel>
  );
}
