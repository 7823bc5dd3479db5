import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas, User } from "../api/types";
import { useListing } from "../app/Listing";
import { reloadSession } from "./session";

export interface PasswordLink {
  user: User;
  url: string;
}

export function useUsers() {
  const { q, paging } = useListing();
  const query = { q, ...paging };
  return useQuery({
    queryKey: ["users", query],
    queryFn: ({ signal }) => bodyOf(api.GET("/api/users", { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
}

export async function createUser(body: Schemas["NewUserRequest"]): Promise<User> {
  const user = await bodyOf(api.POST("/api/users", { body }));
  refresh("users");
  return user;
}

export async function changeUser(
  { id }: User,
  body: Schemas["PatchedUserChangeRequest"],
): Promise<void> {
  await api.PATCH("/api/users/{id}", { params: { path: { id } }, body });
  refresh("users");
  await reloadSession(); // Administrators can edit themselves.
}

export async function makeLink(user: User): Promise<PasswordLink> {
  const { url } = await bodyOf(
    api.POST("/api/users/{id}/link", { params: { path: { id: user.id } } }),
  );
  return { user, url };
}
