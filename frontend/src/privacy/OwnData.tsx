import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Panel } from "../app/Panel";

export function OwnData() {
  const { t } = useTranslation();
  return (
    <Panel title={t("privacy.yourData")} lead={t("privacy.contents")}>
      <Button
        component="a"
        href="/api/me/data"
        download
        size="md"
        variant="default"
        leftSection={<Download size={18} />}
      >
        {t("privacy.download")}
      </Button>
    </Panel>
  );
}
