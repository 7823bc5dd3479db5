import { Button } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { DeleteDialog } from "./Dialog";

interface Props {
  title: string;
  warning: string;
  onDelete: () => Promise<unknown>;
}

/** For the foot of a page: deletes what the page is about, once it has asked. */
export function DeleteButton({ title, warning, onDelete }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant="subtle"
        color="red"
        w="fit-content"
        px="xs"
        leftSection={<Trash2 size={16} />}
        onClick={() => setAsking(true)}
      >
        {title}
      </Button>
      {asking && (
        <DeleteDialog title={title} onDelete={onDelete} onClose={() => setAsking(false)}>
          {warning}
        </DeleteDialog>
      )}
    </>
  );
}
