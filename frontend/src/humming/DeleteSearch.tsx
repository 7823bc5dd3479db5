import { ActionIcon } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { DeleteDialog } from "../app/Dialog";
import { deleteSearch } from "./searches";

export function DeleteSearch({ id, onDeleted }: { id: string; onDeleted?: () => void }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <ActionIcon
        variant="subtle"
        color="gray"
        size={40}
        aria-label={t("humming.delete.label")}
        onClick={() => setAsking(true)}
      >
        <Trash2 size={18} strokeWidth={1.75} />
      </ActionIcon>
      {asking && (
        <DeleteDialog
          title={t("humming.delete.title")}
          onClose={() => setAsking(false)}
          onDelete={() => deleteSearch(id).then(onDeleted)}
        >
          {t("humming.delete.warning")}
        </DeleteDialog>
      )}
    </>
  );
}
