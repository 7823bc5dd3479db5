import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { Dialog } from "../app/Dialog";
import { changing, type Classroom } from "./classes";
import { ClassForm } from "./ClassForm";

export function NewClassButton({ onCreated }: { onCreated?: (made: Classroom) => unknown }) {
  const { t } = useTranslation();
  const [adding, setAdding] = useState(false);
  return (
    <>
      <Button leftSection={<Plus size={16} />} onClick={() => setAdding(true)}>
        {t("classrooms.list.add")}
      </Button>
      {adding && (
        <Dialog title={t("classrooms.list.add")} onClose={() => setAdding(false)}>
          <ClassForm
            onSubmit={async (body) => {
              const made = await changing(api.POST("/api/classes", { body }));
              await onCreated?.(made);
              setAdding(false);
            }}
          />
        </Dialog>
      )}
    </>
  );
}
