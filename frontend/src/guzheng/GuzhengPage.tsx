import { useTranslation } from "react-i18next";
import { Outlet } from "react-router";
import { Page } from "../app/Page";
import { TabLinks } from "../app/TabLinks";

const TABS = ["course", "drills", "signs", "tuner"] as const;

export function GuzhengPage() {
  const { t } = useTranslation();
  const title = t("app.sections.guzheng");
  const tabs = TABS.map((name, index) => ({
    path: index ? name : "",
    label: t(`guzheng.tabs.${name}`),
  }));
  return (
    <Page title={title}>
      <TabLinks label={title} tabs={tabs} />
      <Outlet />
    </Page>
  );
}
