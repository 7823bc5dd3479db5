import { queryOptions, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { api, bodyOf } from "../api/client";
import { queryClient, SESSION_KEY } from "../api/queryClient";
import type { Limits, Role, Schemas, User } from "../api/types";
import { setSchoolZone } from "../i18n/format";
import { setLanguage } from "../i18n/language";

const sessionQuery = queryOptions({
  queryKey: SESSION_KEY,
  async queryFn() {
    const session = await bodyOf(api.GET("/api/session"));
    setSchoolZone(session.time_zone);
    if (session.user?.language) await setLanguage(session.user.language);
    return session;
  },
  staleTime: Infinity,
});

export const useSession = () => useQuery(sessionQuery);

/** Provided by `RequireLogin`, so that no page behind it has to allow for a missing user. */
export const LoggedIn = createContext<{ user: User; limits: Limits } | null>(null);

function useLoggedIn() {
  const session = use(LoggedIn);
  if (!session) throw new Error("This page must stand behind RequireLogin");
  return session;
}

export const useUser = () => useLoggedIn().user;
export const useLimits = () => useLoggedIn().limits;

export function reloadSession(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: SESSION_KEY, refetchType: "all" });
}

/** Whoever has just logged in must not see what the last person fetched. Outboxes are filed by user. */
export async function beginSession(): Promise<void> {
  const kept: unknown[] = [...SESSION_KEY, "outbox"];
  queryClient.removeQueries({
    type: "inactive",
    predicate: ({ queryKey }) => !kept.includes(queryKey[0]),
  });
  await reloadSession();
}

export async function logIn(body: { username: string; password: string }): Promise<void> {
  await api.POST("/api/session", { body });
  await beginSession();
}

export async function logOut(): Promise<void> {
  await api.DELETE("/api/session");
  location.assign("/"); // A new page load leaves nothing of this user in memory.
}

export async function updateProfile(body: Schemas["PatchedProfileRequest"]): Promise<void> {
  await api.PATCH("/api/me", { body });
  await reloadSession();
}

export const nameOf = (user: Pick<User, "name" | "username">) => user.name || user.username;
export const TEACHING: Role[] = ["teacher", "administrator"];
