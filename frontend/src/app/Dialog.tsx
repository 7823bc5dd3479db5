import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "./ProblemAlert";

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

/** What a dialog did may have removed its opener, and then the page's heading stands in. */
function returnFocusTo(opener: HTMLElement | null): void {
  opener?.focus();
  if (document.activeElement === document.body)
    document.querySelector("h1")?.focus({ preventScroll: true });
}

/** Open for as long as it is rendered, so that its contents start afresh each time. */
export function Dialog({ title, onClose, children }: Props) {
  const { t } = useTranslation();
  useEffect(() => {
    // Read this late, so that a dialog which replaces another inherits its opener.
    const opener = document.activeElement as HTMLElement | null;
    return () => returnFocusTo(opener);
  }, []);
  return (
    <Modal
      opened
      title={title}
      onClose={onClose}
      closeButtonProps={{ "aria-label": t("app.close"), size: 40, iconSize: 22, mr: -8 }}
    >
      {children}
    </Modal>
  );
}

interface ConfirmProps extends Props {
  confirmLabel: string;
  /** Makes the button red. */
  destructive?: boolean;
  onConfirm: () => Promise<unknown>;
}

/** Asks before a change, and stays open to say so if it fails. */
export function ConfirmDialog({ confirmLabel, destructive, onConfirm, ...dialog }: ConfirmProps) {
  const { t } = useTranslation();
  const change = useMutation({ mutationFn: onConfirm, onSuccess: dialog.onClose });
  return (
    <Dialog {...dialog}>
      <Stack>
        {dialog.children}
        <ProblemAlert problem={change.error} />
        <Group justify="flex-end">
          <Button variant="default" onClick={dialog.onClose} data-autofocus>
            {t("app.cancel")}
          </Button>
          <Button
            color={destructive ? "red" : undefined}
            loading={change.isPending}
            onClick={() => change.mutate()}
          >
            {confirmLabel}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}

export function DeleteDialog({
  onDelete,
  ...dialog
}: Props & { onDelete: () => Promise<unknown> }) {
  const { t } = useTranslation();
  return (
    <ConfirmDialog {...dialog} confirmLabel={t("app.delete")} destructive onConfirm={onDelete}>
      <Text>{dialog.children}</Text>
    </ConfirmDialog>
  );
}
