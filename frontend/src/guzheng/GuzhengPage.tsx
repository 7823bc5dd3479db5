import { useTranslation } from "react-i18next";
import { NavLink, Outlet } from "react-router";
import { Page } from "../app/Page";
import classes from "../classrooms/ClassPage.module.css";

const TABS = ["course", "drills", "signs", "tuner"] as const;

export function GuzhengPage() {
  const { t } = useTranslation();
  const title = t("app.sections.guzheng");
  return (
    <Page title={title}>
      <nav className={classes.tabs} aria-label={title}>
        {TABS.map((name) => (
          <NavLink key={name} to={name === "course" ? "." : name} end preventScrollReset>
            {t(`guzheng.tabs.${name}`)}
          </NavLink>
        ))}
      </nav>
      <Outlet />
    </Page>
  );
}
