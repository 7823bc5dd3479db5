import { Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useUser } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";
import { DeleteButton } from "../app/DeleteButton";

/** Tells a teacher how many singers have trained the search for a piece, once any have. */
export function PieceTraining({ piece }: { piece: Schemas["PieceDetail"] }) {
  const { t } = useTranslation();
  const request = { params: { path: { id: piece.id } } };
  const { data } = useQuery({
    queryKey: ["search-training", piece.id, piece.version],
    queryFn: () => bodyOf(api.GET("/api/pieces/{id}/search-training", request)),
    enabled: useUser().role !== "student",
  });
  if (!data?.singers) return null;
  const { singers: count, singers_needed: needed } = data;
  return (
    <Group gap="xs" justify="space-between">
      <Text size="sm" c="dimmed">
        {count < needed
          ? t("humming.training.waiting", { count, needed: String(needed) })
          : t("humming.training.trained", { singers: String(count) })}
      </Text>
      {piece.may_change && (
        <DeleteButton
          title={t("humming.training.reset")}
          warning={t("humming.training.resetWarning")}
          onDelete={() =>
            api
              .DELETE("/api/pieces/{id}/search-training", request)
              .then(() => refresh("search-training"))
          }
        />
      )}
    </Group>
  );
}
