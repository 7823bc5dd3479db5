import { Button, FileButton, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { useLimits, useUser } from "../accounts/session";
import { TooLargeError } from "../api/problem";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatBytes } from "../i18n/format";
import { Recorder } from "../recorder/Recorder";
import { useOutbox, type Unsent } from "../upload/outbox";
import { UnsentCard } from "../upload/UnsentCard";

interface Props {
  /** Its place in the outbox. */
  shelf: string;
  startLabel: string;
  stopLabel: string;
  onSend: (item: Unsent) => Promise<unknown>;
  /** The address under which the result is shown, by the item's id. */
  resultsAt: string;
}

/** Records or takes a short tune, and keeps it in the browser until the server has it. */
export function HumRecorder({ shelf, startLabel, stopLabel, onSend, resultsAt }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const limits = useLimits();
  const outbox = useOutbox(`${useUser().id}/${shelf}`);
  const [tooLarge, setTooLarge] = useState<TooLargeError | null>(null);
  const resetChooser = useRef<() => void>(null);
  const sending = useMutation({
    mutationFn: onSend,
    onSuccess: (_, item) => outbox.forget(item),
  });
  const busy = sending.isPending || sending.isSuccess;

  // This callback, unlike the one above, is dropped if the user has gone to another page.
  const send = (item: Unsent) =>
    sending.mutate(item, { onSuccess: () => navigate(`${resultsAt}/${item.id}`) });

  function take(file: File | null) {
    if (!file) return;
    const fits = file.size <= limits.hum_bytes;
    setTooLarge(fits ? null : new TooLargeError(file.name, limits.hum_bytes));
    if (fits) send(outbox.keep(file));
    resetChooser.current?.();
  }

  return (
    <>
      {outbox.unsent.map((item) => {
        const latest = item.id === sending.variables?.id;
        if (latest && busy) return null;
        return (
          <UnsentCard
            key={item.id}
            item={item}
            problem={latest ? sending.error : null}
            onSend={() => send(item)}
            onDiscard={() => outbox.forget(item)}
          />
        );
      })}
      <Stack gap="xs">
        <Recorder
          limitS={limits.hum_seconds}
          onRecorded={take}
          startLabel={startLabel}
          stopLabel={stopLabel}
          busyLabel={busy ? t("upload.sending") : undefined}
          alternative={
            <FileButton onChange={take} resetRef={resetChooser}>
              {(opener) => (
                <Button {...opener} variant="subtle" px="xs" leftSection={<Upload size={18} />}>
                  {t("humming.upload")}
                </Button>
              )}
            </FileButton>
          }
        />
        <ProblemAlert problem={tooLarge} />
        <Text size="xs" c="dimmed" ta="center">
          {t("humming.limits", {
            seconds: String(limits.hum_seconds),
            size: formatBytes(limits.hum_bytes),
          })}
        </Text>
      </Stack>
    </>
  );
}
