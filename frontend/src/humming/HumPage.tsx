import { useTranslation } from "react-i18next";
import { Page } from "../app/Page";
import { WriteDownLink } from "../transcription/WriteDown";
import { History } from "./History";
import { HumRecorder } from "./HumRecorder";
import { startSearch } from "./searches";

export function HumPage() {
  const { t } = useTranslation();
  return (
    <Page title={t("humming.title")} lead={t("humming.lead")}>
      <HumRecorder
        shelf="hum"
        startLabel={t("humming.start")}
        stopLabel={t("humming.stop")}
        onSend={startSearch}
        resultsAt="/searches"
      />
      <WriteDownLink />
      <History />
    </Page>
  );
}
