import { Badge, Button, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { ProblemAlert } from "../app/ProblemAlert";
import { Row, Rows } from "../app/Rows";
import { useExplain } from "../i18n/explain";
import { formatMoment } from "../i18n/format";

type Failed = Schemas["FailedJobs"];

export function Failures({ failed }: { failed: Failed[] }) {
  const { t, i18n } = useTranslation();
  const explain = useExplain();
  const retrying = useMutation({
    mutationFn: ({ kind, cause }: Failed) =>
      bodyOf(api.POST("/api/status/retry", { body: { kind, code: cause.code } })),
    onSuccess: () => refresh("status"),
  });

  function rowOf(group: Failed) {
    const { kind, cause, count, server_fault: ours } = group;
    const name = t(`status.kinds.${kind}`, { defaultValue: kind });
    const moment = formatMoment(group.last_at, i18n.language);
    const detail = (
      <Stack gap={4} mt={4} align="start" style={{ overflowWrap: "anywhere" }}>
        <Badge color={ours ? "red" : "gray"}>
          {t(ours ? "status.failed.faults" : "status.failed.refused")}
        </Badge>
        <span>{explain(cause)}</span>
        <span>{t("status.failed.jobs", { count, moment })}</span>
        {ours && <span>{t("status.failed.inLog", { job: group.last_job })}</span>}
      </Stack>
    );
    const retry = (
      <Button
        variant={ours ? "filled" : "default"}
        aria-label={t("status.failed.retryOf", { name })}
        loading={retrying.isPending && retrying.variables === group}
        onClick={() => retrying.mutate(group)}
      >
        {t("status.failed.retry")}
      </Button>
    );
    return <Row key={`${kind} ${cause.code}`} title={name} detail={detail} after={retry} />;
  }

  return (
    <Stack component="section" gap="xs">
      <Title order={2}>{t("status.failed.title")}</Title>
      <Text size="sm" c="dimmed">
        {t(failed.length ? "status.failed.private" : "status.failed.none")}
      </Text>
      {failed.length > 0 && <Rows label={t("status.failed.title")}>{failed.map(rowOf)}</Rows>}
      <ProblemAlert problem={retrying.error} />
      <Text role="status" size="sm" c="var(--accent)">
        {retrying.data && t("status.failed.queued", { count: retrying.data.queued })}
      </Text>
    </Stack>
  );
}
