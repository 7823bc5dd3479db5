import { useTranslation } from "react-i18next";
import { NavLink, Outlet } from "react-router";
import { Page } from "../app/Page";
import classes from "../classrooms/ClassPage.module.css";

const TABS = ["tracks", "vocabularies", "lessons", "styles"] as const;

export function DancePage() {
  const { t } = useTranslation();
  const title = t("app.sections.dance");
  return (
    <Page title={title}>
      <nav className={classes.tabs} aria-label={title}>
        {TABS.map((name) => (
          <NavLink
            key={name}
            to={name === "tracks" ? "." : name}
            end={name === "tracks"}
            preventScrollReset
          >
            {t(`dance.tabs.${name}`)}
          </NavLink>
        ))}
      </nav>
      <Outlet />
    </Page>
  );
}
