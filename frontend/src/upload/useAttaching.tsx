import { CloseButton, Group, Paper, Text } from "@mantine/core";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useLimits } from "../accounts/session";
import { TooLargeError } from "../api/problem";
import type { FileFieldProps } from "./FileField";
import { SendingProgress } from "./SendingProgress";
import { startSending, stopSending, useSendings } from "./sendings";
import { newId, type Purpose, type Uploaded } from "./uploadFile";

interface Chosen {
  id: string;
  file: File;
}

export interface AttachingProps extends FileFieldProps {
  /** Told whether a file is still on its way, so that the form can hold its submit button. */
  onBusy?: (busy: boolean) => void;
}

/** A form field's uploads, with a row for each that has not arrived. They end with the field. */
export function useAttaching<For extends Purpose>(
  purpose: For,
  onUploaded: (uploaded: Uploaded[For], file: File) => void,
  onBusy?: AttachingProps["onBusy"],
) {
  const { t } = useTranslation();
  const limitBytes = useLimits()[`${purpose}_bytes`];
  const [chosen, setChosen] = useState<Chosen[]>([]);
  const sendings = useSendings();
  const sendingOf = ({ id, file }: Chosen) =>
    file.size > limitBytes
      ? { sentBytes: 0, problem: new TooLargeError(file.name, limitBytes), refused: true }
      : sendings[id];
  const busy = chosen.some((item) => sendingOf(item)?.refused === false);

  // An upload ends many renders after it began, and must meet the form as it is by then.
  const latest = useRef({ onUploaded, onBusy, chosen });
  useLayoutEffect(() => void (latest.current = { onUploaded, onBusy, chosen }));
  useEffect(() => () => latest.current.chosen.forEach(({ id }) => stopSending(id)), []);
  useEffect(() => {
    if (!busy) return;
    latest.current.onBusy?.(true);
    return () => latest.current.onBusy?.(false);
  }, [busy]);

  const drop = (id: string) => setChosen((items) => items.filter((item) => item.id !== id));

  function attach(files: File[]) {
    const added = files.map((file) => ({ id: newId(), file }));
    setChosen((items) => [...items.filter((item) => !sendingOf(item)?.refused), ...added]);
    for (const item of added.filter(({ file }) => file.size <= limitBytes)) {
      startSending(item, purpose, (uploaded) => {
        drop(item.id);
        latest.current.onUploaded(uploaded, item.file);
      });
    }
  }

  const rows = chosen.map((item) => {
    const sending = sendingOf(item);
    return (
      <Paper key={item.id} withBorder p="sm">
        <Group justify="space-between" wrap="nowrap" mb={6}>
          <Text size="sm" truncate>
            {item.file.name}
          </Text>
          <CloseButton
            size="lg"
            aria-label={t("upload.remove", { name: item.file.name })}
            onClick={() => {
              stopSending(item.id);
              drop(item.id);
            }}
          />
        </Group>
        {sending && <SendingProgress file={item.file} sending={sending} />}
      </Paper>
    );
  });
  return { attach, rows, busy };
}
