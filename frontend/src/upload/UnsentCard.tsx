import { Alert, Button, Group, Paper, Stack, Text } from "@mantine/core";
import { useCallback, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { hasCode } from "../api/problem";
import { DeleteDialog } from "../app/Dialog";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatMoment } from "../i18n/format";
import type { Unsent } from "./outbox";
import { SendingProgress } from "./SendingProgress";
import type { Sending } from "./sendings";

interface Props {
  item: Unsent;
  /** Why the last attempt failed, if it was made since the page loaded. */
  problem?: Error | null;
  /** For a recording that sends itself. */
  sending?: Sending;
  /** It holds an answer, which has no sound. */
  isAnswer?: boolean;
  onSend: () => void;
  onDiscard: () => void;
}

/** A recording that has not reached the server: hear it, send it again, save it or let it go. */
export function UnsentCard({ item, problem, sending, isAnswer, onSend, onDiscard }: Props) {
  const { file, madeAt, volatile } = item;
  const { t, i18n } = useTranslation();
  const [discarding, setDiscarding] = useState(false);
  const lendFile = useCallback(
    (element: HTMLElement | null) => {
      const url = URL.createObjectURL(file);
      element?.setAttribute(element instanceof HTMLAudioElement ? "src" : "href", url);
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );
  const moment = formatMoment(madeAt, i18n.language);
  const underWay = sending?.refused === false;
  const words = isAnswer ? "upload.answer" : "upload";
  const title = t(underWay && !sending.problem ? `${words}.onItsWay` : `${words}.unsent`);
  return (
    <Paper component="section" withBorder p="md" aria-label={title}>
      <Stack gap="sm">
        <div>
          <Text fw={600}>{title}</Text>
          <Text size="sm" c="dimmed">
            {volatile ? moment : t("upload.kept", { moment })}
          </Text>
        </div>
        {volatile && <Alert color="red">{t("upload.volatile")}</Alert>}
        {sending && <SendingProgress file={file} sending={sending} />}
        <ProblemAlert problem={problem} />
        {!isAnswer && <audio ref={lendFile} controls />}
        <Group gap="xs">
          {!underWay && <Button onClick={onSend}>{t("upload.sendAgain")}</Button>}
          {hasCode(problem ?? sending?.problem, "quota_exceeded") && (
            <Button component={Link} to="/account/storage" variant="default">
              {t("upload.freeRoom")}
            </Button>
          )}
          <Button component="a" ref={lendFile} download={file.name} variant="default">
            {t("upload.save")}
          </Button>
          <Button variant="subtle" color="red" px="xs" onClick={() => setDiscarding(true)}>
            {t("app.delete")}
          </Button>
        </Group>
      </Stack>
      {discarding && (
        <DeleteDialog
          title={t(`${words}.discard.title`)}
          onClose={() => setDiscarding(false)}
          onDelete={async () => onDiscard()}
        >
          {t("upload.discard.warning")}
        </DeleteDialog>
      )}
    </Paper>
  );
}
