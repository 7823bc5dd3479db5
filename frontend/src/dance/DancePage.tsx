import { useTranslation } from "react-i18next";
import { Outlet } from "react-router";
import { Page } from "../app/Page";
import { TabLinks } from "../app/TabLinks";

const TABS = ["tracks", "vocabularies", "lessons", "styles"] as const;

export function DancePage() {
  const { t } = useTranslation();
  const title = t("app.sections.dance");
  const tabs = TABS.map((name, index) => ({
    path: index ? name : "",
    label: t(`dance.tabs.${name}`),
  }));
  return (
    <Page title={title}>
      <TabLinks label={title} tabs={tabs} />
      <Outlet />
    </Page>
  );
}
