import { Button, Progress, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, bodyOf } from "../api/client";
import { Loaded } from "../app/Loaded";
import { Panel } from "../app/Panel";
import { formatBytes } from "../i18n/format";

const NEARLY_FULL = 0.9;

/** How much of their room a student has used. */
export function Usage() {
  const { t } = useTranslation();
  const query = useQuery({
    queryKey: ["storage"],
    queryFn: () => bodyOf(api.GET("/api/me/storage")),
  });
  return (
    <Loaded query={query}>
      {({ used_bytes, quota_bytes }) => {
        const used = formatBytes(used_bytes);
        if (quota_bytes === null) return <Text fw={600}>{t("storage.unlimited", { used })}</Text>;
        const share = Math.min(used_bytes / quota_bytes, 1);
        return (
          <Stack gap={6}>
            <Text fw={600} role="status">
              {t("storage.used", { used, quota: formatBytes(quota_bytes) })}
            </Text>
            <Progress
              value={Math.round(100 * share)}
              color={share < NEARLY_FULL ? undefined : "red"}
              aria-label={t("storage.title")}
            />
          </Stack>
        );
      }}
    </Loaded>
  );
}

export function UsagePanel() {
  const { t } = useTranslation();
  return (
    <Panel title={t("storage.title")}>
      <Usage />
      <Button component={Link} to="/account/storage" size="md" variant="default">
        {t("storage.free")}
      </Button>
    </Panel>
  );
}
