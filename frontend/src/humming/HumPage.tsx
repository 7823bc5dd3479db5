import { Button, Group } from "@mantine/core";
import { Piano } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Page } from "../app/Page";
import { WriteDownLink } from "../transcription/WriteDown";
import { History } from "./History";
import { HumRecorder } from "./HumRecorder";
import { MethodChoice } from "./MethodChoice";
import { HUM_METHODS, startSearch, type HumMethod } from "./searches";

export function HumPage({ children }: { children?: ReactNode }) {
  const { t } = useTranslation();
  const [method, setMethod] = useState<HumMethod>(HUM_METHODS[0]);
  return (
    <Page title={t("humming.title")} lead={t("humming.lead")}>
      {children}
      <HumRecorder
        shelf="hum"
        startLabel={t("humming.start")}
        stopLabel={t("humming.stop")}
        onSend={(hum) => startSearch(hum, method)}
        resultsAt="/searches"
      />
      <Group justify="center" gap="xs">
        <Button
          variant="light"
          px="sm"
          component={Link}
          to="/searches/notes"
          leftSection={<Piano size={16} />}
        >
          {t("humming.notes.title")}
        </Button>
        <WriteDownLink />
      </Group>
      <MethodChoice methods={HUM_METHODS} value={method} onChange={setMethod} />
      <History />
    </Page>
  );
}
