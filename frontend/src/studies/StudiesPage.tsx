import { useTranslation } from "react-i18next";
import { Outlet } from "react-router";
import { Page } from "../app/Page";
import { TabLinks } from "../app/TabLinks";

const TABS = ["cohorts", "experiments", "surveys"] as const;

/** The frame around the section's tabs, which are child routes. */
export function StudiesPage() {
  const { t } = useTranslation();
  const title = t("app.sections.studies");
  const tabs = TABS.map((name, index) => ({
    path: index ? name : "",
    label: t(`studies.tabs.${name}`),
  }));
  return (
    <Page title={title}>
      <TabLinks label={title} tabs={tabs} />
      <Outlet />
    </Page>
  );
}
