import { Anchor, Badge, Box, Button, CopyButton, Group, Stack, Text } from "@mantine/core";
import { Check, Copy } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { DeleteButton } from "../app/DeleteButton";
import { ProblemAlert } from "../app/ProblemAlert";
import { useStrayFocus } from "../app/useStrayFocus";
import { LocalOnlyWarning, QrCode } from "../classrooms/Address";
import { at } from "../classrooms/classes";
import { Results } from "./Results";
import { Step } from "./Step";
import { changingSurvey, useChange, type Round } from "./surveys";

/** A settled round is one that a later round rests on. */
export function RoundCard({ round, isSettled }: { round: Round; isSettled?: boolean }) {
  const { t } = useTranslation();
  const params = at(round);
  const toggle = useChange(() =>
    api.PUT("/api/survey-rounds/{id}", { params, body: { open: !round.open } }),
  );
  const button = useStrayFocus(toggle.isPending);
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
          <Button
            ref={button}
            variant="default"
            loading={toggle.isPending}
            onClick={() => toggle.mutate()}
          >
            {t(round.open ? "surveys.round.close" : "surveys.round.reopen")}
          </Button>
          <DeleteButton
            title={t("surveys.round.delete")}
            warning={t("surveys.round.deleteAdvice")}
            onDelete={() => changingSurvey(api.DELETE("/api/survey-rounds/{id}", { params }))}
          />
        </Group>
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
