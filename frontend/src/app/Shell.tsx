import { Text, VisuallyHidden } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { MouseEvent } from "react";
import { useTranslation } from "react-i18next";
import { Link, Outlet, ScrollRestoration, useLocation, useNavigation } from "react-router";
import { nameOf, useUser } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { Brand } from "./Brand";
import { DemoNotice } from "./DemoNotice";
import { sectionsFor } from "./sections";
import classes from "./Shell.module.css";

const UNREAD_POLL_MS = 60_000;

/** The frame around every page behind the login: a tab bar on a phone, a side bar when there is room. */
export function Shell() {
  const { t } = useTranslation();
  const user = useUser();
  const { pathname } = useLocation();
  const isLoading = useNavigation().state === "loading";
  return (
    <div className={classes.shell}>
      {isLoading && <div className={classes.loading} />}
      <a className={classes.skip} href="#content" onClick={skipToContent}>
        {t("app.skipToContent")}
      </a>
      <nav className={classes.bar} aria-label={t("app.navigation")}>
        <div className={classes.brand}>
          <Brand />
        </div>
        {sectionsFor(user.role).map(({ name, path, pattern, icon: Icon, overflow }) => (
          <Link
            key={name}
            to={path}
            className={classes.tab}
            data-overflow={overflow}
            aria-current={pattern.test(pathname) ? "page" : undefined}
          >
            <Icon size={22} strokeWidth={1.75} />
            {t(`app.sections.${name}`)}
            {name === "inbox" && <Unread />}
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
        <DemoNotice />
        <Outlet />
      </main>
      <ScrollRestoration />
    </div>
  );
}

/** Following the link itself would count as a new visit, which the front door sends elsewhere. */
function skipToContent(event: MouseEvent): void {
  event.preventDefault();
  document.querySelector("h1")?.focus();
}

/** `refresh("inbox")` updates it. */
function Unread() {
  const { t } = useTranslation();
  const { data } = useQuery({
    queryKey: ["inbox", "unread"],
    queryFn: () => bodyOf(api.GET("/api/inbox/unread")),
    refetchInterval: UNREAD_POLL_MS,
  });
  if (!data?.unread) return null;
  return (
    <>
      <span className={classes.unread} aria-hidden>
        {data.unread > 99 ? "99+" : data.unread}
      </span>
      <VisuallyHidden>{t("app.unread", { count: data.unread })}</VisuallyHidden>
    </>
  );
}
