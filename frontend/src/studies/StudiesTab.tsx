import { Badge, Button, Group, Stack, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, bodyOf } from "../api/client";
import { Listing, useListing } from "../app/Listing";
import { Row } from "../app/Rows";
import { isOver, LIST_PATH, pageOf, STUDIES } from "./studies";

export function StudiesTab() {
  const { t } = useTranslation();
  const { paging: query } = useListing();
  const studies = useQuery({
    queryKey: [STUDIES, "list", query],
    queryFn: () => bodyOf(api.GET("/api/studies", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Stack>
      <Group justify="space-between">
        <Text c="dimmed" flex="1 1 20rem">
          {t("studies.lead")}
        </Text>
        <Button component={Link} to={`${LIST_PATH}/new`} leftSection={<Plus size={16} />}>
          {t("studies.new")}
        </Button>
      </Group>
      <Listing label={t("studies.tabs.experiments")} query={studies} empty={t("studies.empty")}>
        {(study) => (
          <Row
            key={study.id}
            to={pageOf(study)}
            title={study.title}
            detail={study.classrooms.map(({ name }) => name).join(" · ")}
            after={
              <Badge color={isOver(study) ? "gray" : undefined}>
                {t(`studies.phases.${study.phase}`)}
              </Badge>
            }
          />
        )}
      </Listing>
    </Stack>
  );
}
