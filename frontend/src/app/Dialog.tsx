import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "./ProblemAlert";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered, so that its contents start afresh each time. */
export function Dialog({ title, onClose, children }: Props) {
  const { t } = useTranslation();
  const [opener] = useState(document.activeElement);
  useEffect(() => () => (opener as HTMLElement | null)?.focus(), [opener]);
  return (
    <Modal
      opened
      title={title}
      onClose={onClose}
      closeButtonProps={{ "aria-label": t("app.close") }}
    >
      {children}
    </Modal>
  );
}

/** Asks before a deletion, and stays open to say so if it fails. */
export function DeleteDialog({
  onDelete,
  ...dialog
}: Props & { onDelete: () => Promise<unknown> }) {
  const { t } = useTranslation();
  const deletion = useMutation({ mutationFn: onDelete, onSuccess: dialog.onClose });
  return (
    <Dialog {...dialog}>
      <Stack>
        <Text>{dialog.children}</Text>
        <ProblemAlert problem={deletion.error} />
        <Group justify="flex-end">
          <Button variant="default" onClick={dialog.onClose} data-autofocus>
            {t("app.cancel")}
          </Button>
          <Button color="red" loading={deletion.isPending} onClick={() => deletion.mutate()}>
            {t("app.delete")}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
