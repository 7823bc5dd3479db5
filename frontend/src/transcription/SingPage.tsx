import { Alert, Stack, Text, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Listing } from "../app/Listing";
import { Page } from "../app/Page";
import { Row } from "../app/Rows";
import { HumRecorder } from "../humming/HumRecorder";
import { formatMoment } from "../i18n/format";
import { startTranscript, useMayTranscribe, useTranscripts } from "./transcripts";

export function SingPage() {
  const { t } = useTranslation();
  const isWithheld = useMayTranscribe() === false;
  return (
    <Page
      title={t("transcription.title")}
      lead={!isWithheld && t("transcription.lead")}
      back={{ to: "/", label: t("humming.title") }}
    >
      {isWithheld ? (
        <Alert color="gray">{t("transcription.withheld")}</Alert>
      ) : (
        <>
          <HumRecorder
            shelf="transcript"
            startLabel={t("transcription.start")}
            stopLabel={t("transcription.stop")}
            onSend={({ id, file }) =>
              startTranscript({ id, file, title: t("transcription.untitled") })
            }
            resultsAt="/transcriptions"
          />
          <Tunes />
        </>
      )}
    </Page>
  );
}

function Tunes() {
  const { t, i18n } = useTranslation();
  const label = t("transcription.history");
  return (
    <Stack component="section" gap="sm" mt="sm">
      <div>
        <Title order={2}>{label}</Title>
        <Text size="sm" c="dimmed">
          {t("humming.history.private")}
        </Text>
      </div>
      <Listing label={label} query={useTranscripts()} empty={t("transcription.empty")}>
        {({ id, title, created_at }) => (
          <Row key={id} to={id} title={title} detail={formatMoment(created_at, i18n.language)} />
        )}
      </Listing>
    </Stack>
  );
}
