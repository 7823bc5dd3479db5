import {
  Anchor,
  Badge,
  Box,
  Button,
  CopyButton,
  Group,
  Paper,
  Stack,
  Text,
  Title,
} from "@mantine/core";
import { Check, Copy } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { DeleteDialog } from "../app/Dialog";
import { ProblemAlert } from "../app/ProblemAlert";
import { LocalOnlyWarning, QrCode } from "../classrooms/Address";
import { Results } from "./Results";
import { pathTo, shown, useChange, type Round } from "./surveys";

export function Step(props: { title: string; badge?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} withBorder p="md">
      <Stack>
        <Group justify="space-between">
          <Title id={id} order={2}>
            {props.title}
          </Title>
          {props.badge}
        </Group>
        {props.children}
      </Stack>
    </Paper>
  );
}

/** A settled round is one that a later round rests on. */
export function RoundCard({ round, isSettled }: { round: Round; isSettled?: boolean }) {
  const { t } = useTranslation();
  const [isDeleting, setDeleting] = useState(false);
  const params = pathTo(round);
  const toggle = useChange(() =>
    api.PUT("/api/survey-rounds/{id}", { params, body: { open: !round.open } }),
  );
  return (
    <Step
      title={t(`surveys.${round.kind}.title`)}
      badge={
        <Badge variant={round.open ? "light" : "default"}>
          {t(round.open ? "surveys.round.open" : "surveys.round.closed")}
        </Badge>
      }
    >
      {round.open && <Invitation round={round} />}
      {round.results.overall.respondents ? (
        <Results round={round} />
      ) : (
        <Text role="status">{t("surveys.round.noAnswers")}</Text>
      )}
      <ProblemAlert problem={toggle.error} />
      {!isSettled && (
        <Group>
          <Button variant="default" loading={toggle.isPending} onClick={() => toggle.mutate()}>
            {t(round.open ? "surveys.round.close" : "surveys.round.reopen")}
          </Button>
          <Button variant="subtle" color="red" onClick={() => setDeleting(true)}>
            {t("surveys.round.delete")}
          </Button>
        </Group>
      )}
      {isDeleting && (
        <DeleteDialog
          title={t("surveys.round.delete")}
          onClose={() => setDeleting(false)}
          onDelete={() => shown(api.DELETE("/api/survey-rounds/{id}", { params }))}
        >
          {t("surveys.round.deleteAdvice")}
        </DeleteDialog>
      )}
    </Step>
  );
}

function Invitation({ round: { address, most_answers } }: { round: Round }) {
  const { t } = useTranslation();
  return (
    <>
      <LocalOnlyWarning address={address} />
      <Group justify="center">
        <Box w={200} display="grid">
          <QrCode address={address} />
        </Box>
        <Stack flex="1 1 16rem" gap="xs" miw={0}>
          <Text size="sm" c="dimmed">
            {t("surveys.round.invitation", { most: String(most_answers) })}
          </Text>
          <Anchor href={address.url} target="_blank" style={{ overflowWrap: "anywhere" }}>
            {address.url}
          </Anchor>
          <CopyButton value={address.url}>
            {({ copied, copy }) => (
              <Button
                w="fit-content"
                variant="light"
                leftSection={copied ? <Check size={16} /> : <Copy size={16} />}
                onClick={copy}
              >
                {t(copied ? "accounts.users.copied" : "accounts.users.copy")}
              </Button>
            )}
          </CopyButton>
        </Stack>
      </Group>
    </>
  );
}
