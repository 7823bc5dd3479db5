import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link, Outlet, ScrollRestoration, useLocation } from "react-router";
import { nameOf, useUser } from "../accounts/session";
import { Brand } from "./Brand";
import { sectionsFor } from "./sections";
import classes from "./Shell.module.css";

/** The frame around every page behind the login: a tab bar on a phone, a side bar when there is room. */
export function Shell() {
  const { t } = useTranslation();
  const user = useUser();
  const { pathname } = useLocation();
  return (
    <div className={classes.shell}>
      <a className={classes.skip} href="#content">
        {t("app.skipToContent")}
      </a>
      <nav className={classes.bar} aria-label={t("app.navigation")}>
        <div className={classes.brand}>
          <Brand />
        </div>
        {sectionsFor(user.role).map(({ name, path, pattern, icon: Icon }) => (
          <Link
            key={name}
            to={path}
            className={classes.tab}
            aria-current={pattern.test(pathname) ? "page" : undefined}
          >
            <Icon size={22} strokeWidth={1.75} />
            {t(`app.sections.${name}`)}
          </Link>
        ))}
        <div className={classes.user}>
          <Text size="sm" fw={600} truncate>
            {nameOf(user)}
          </Text>
          <Text size="xs" c="dimmed">
            {t(`accounts.roles.${user.role}`)}
          </Text>
        </div>
      </nav>
      <main id="content" className={classes.content}>
        <Outlet />
      </main>
      <ScrollRestoration />
    </div>
  );
}
