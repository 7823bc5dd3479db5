import { Badge, Button, Group, Stack, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { api, bodyOf } from "../api/client";
import { Listing, useListing } from "../app/Listing";
import { Row } from "../app/Rows";
import { formatMoment } from "../i18n/format";
import { SurveyDialog } from "./SurveyDialog";
import { LIST_PATH, SURVEYS } from "./surveys";
import { useWording } from "./wording";

export function SurveysTab() {
  const { t, i18n } = useTranslation();
  const worded = useWording();
  const navigate = useNavigate();
  const { paging } = useListing();
  const [isCreating, setCreating] = useState(false);
  const surveys = useQuery({
    queryKey: [SURVEYS, "list", paging],
    queryFn: () => bodyOf(api.GET("/api/surveys", { params: { query: paging } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Stack>
      <Group justify="space-between">
        <Text c="dimmed" flex="1 1 20rem">
          {t("surveys.lead")}
        </Text>
        <Button leftSection={<Plus size={16} />} onClick={() => setCreating(true)}>
          {t("surveys.new")}
        </Button>
      </Group>
      <Listing label={t("surveys.title")} query={surveys} empty={t("surveys.empty")}>
        {({ id, title, answers, created_at, open_round }) => (
          <Row
            key={id}
            to={`${LIST_PATH}/${id}`}
            title={worded(title)}
            detail={`${t("surveys.answers", { count: answers })} · ${formatMoment(created_at, i18n.language)}`}
            after={open_round && <Badge variant="light">{t("surveys.round.open")}</Badge>}
          />
        )}
      </Listing>
      {isCreating && (
        <SurveyDialog
          onClose={() => setCreating(false)}
          onSubmit={async (body) => {
            const { id } = await bodyOf(api.POST("/api/surveys", { body }));
            await navigate(`${LIST_PATH}/${id}`);
          }}
        />
      )}
    </Stack>
  );
}
