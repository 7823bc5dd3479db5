import { useTranslation } from "react-i18next";
import { NavLink, Outlet } from "react-router";
import { Page } from "../app/Page";
import classes from "../classrooms/ClassPage.module.css";

const TABS = ["cohorts", "experiments", "surveys"] as const;

/** The frame around the section's tabs, which are child routes. */
export function StudiesPage() {
  const { t } = useTranslation();
  const title = t("app.sections.studies");
  return (
    <Page title={title}>
      <nav className={classes.tabs} aria-label={title}>
        {TABS.map((name) => (
          <NavLink key={name} to={name === "cohorts" ? "." : name} end preventScrollReset>
            {t(`studies.tabs.${name}`)}
          </NavLink>
        ))}
      </nav>
      <Outlet />
    </Page>
  );
}
