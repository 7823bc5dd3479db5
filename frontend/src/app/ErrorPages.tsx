import { Button } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Doorway } from "./Doorway";
import { Page } from "./Page";

export function NotFoundPage() {
  const { t } = useTranslation();
  return (
    <Page title={t("app.notFound.title")} lead={t("app.notFound.advice")}>
      <Button component={Link} to="/" w="fit-content">
        {t("app.goHome")}
      </Button>
    </Page>
  );
}

/** Reloading also cures the commonest causes: a page's script did not arrive, or an upgrade has replaced it. */
export function CrashPage() {
  const { t } = useTranslation();
  return (
    <Doorway>
      <Page title={t("app.crash.title")} lead={t("app.crash.advice")}>
        <Button onClick={() => location.reload()}>{t("app.crash.reload")}</Button>
        <Button variant="default" onClick={() => history.back()}>
          {t("app.crash.back")}
        </Button>
      </Page>
    </Doorway>
  );
}
