import { ActionIcon } from "@mantine/core";
import { Pencil } from "lucide-react";
import { useTranslation } from "react-i18next";

export function EditButton({ name, onClick }: { name: string; onClick: () => void }) {
  const { t } = useTranslation();
  return (
    <ActionIcon
      variant="subtle"
      size="lg"
      aria-label={t("classrooms.edit", { name })}
      onClick={onClick}
    >
      <Pencil size={18} />
    </ActionIcon>
  );
}
