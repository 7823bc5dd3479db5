import { ActionIcon, Anchor, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { DeleteDialog } from "../app/Dialog";
import { Listing, useListing } from "../app/Listing";
import { Page } from "../app/Page";
import { Row } from "../app/Rows";
import { deleteTake } from "../homework/requests";
import { formatBytes, formatMoment } from "../i18n/format";
import { Usage } from "./Usage";

export function StoragePage() {
  const { t } = useTranslation();
  const { paging } = useListing();
  const takes = useQuery({
    queryKey: ["storage", "takes", paging],
    queryFn: () => bodyOf(api.GET("/api/me/storage/takes", { params: { query: paging } })),
  });
  return (
    <Page
      title={t("storage.title")}
      lead={t("storage.counted")}
      back={{ to: "/account", label: t("app.sections.account") }}
    >
      <Usage />
      <Stack gap="xs">
        <Title order={2}>{t("storage.practice")}</Title>
        <Text size="sm" c="dimmed">
          {t("storage.advice")}
        </Text>
        <Listing label={t("storage.practice")} query={takes} empty={t("storage.none")}>
          {(take) => <StoredTake key={take.id} {...take} />}
        </Listing>
      </Stack>
      <Anchor component={Link} to="/" size="sm" w="fit-content">
        {t("storage.hums")}
      </Anchor>
    </Page>
  );
}

function StoredTake({ id, assignment, title, created_at, size_bytes }: Schemas["StoredTake"]) {
  const { t, i18n } = useTranslation();
  const [asking, setAsking] = useState(false);
  const moment = formatMoment(created_at, i18n.language);
  const label = t("storage.deleteOf", { title, moment });
  return (
    <Row
      title={title}
      to={`/homework/${assignment}/takes?take=${id}`}
      detail={`${formatBytes(size_bytes)} · ${moment}`}
      after={
        <>
          <ActionIcon
            variant="subtle"
            color="red"
            size={40}
            aria-label={label}
            onClick={() => setAsking(true)}
          >
            <Trash2 size={18} />
          </ActionIcon>
          {asking && (
            <DeleteDialog
              title={label}
              onClose={() => setAsking(false)}
              onDelete={() => deleteTake(id).then(() => refresh("storage"))}
            >
              {t("homework.deleteWarning")}
            </DeleteDialog>
          )}
        </>
      }
    />
  );
}
