import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import { refresh } from "../api/queryClient";
import type { Schemas } from "../api/types";

type Name = Schemas["AcceptanceRequest"]["name"];

/** Filed under "pieces", since the counts change whenever the pieces do. */
export function useCollections() {
  return useQuery({
    queryKey: ["pieces", "collections"],
    queryFn: () => bodyOf(api.GET("/api/collections")),
  });
}

export function useCollectionTitle() {
  const { t } = useTranslation();
  return (name: string) => t(`library.collections.titles.${name as Name | "starter"}`);
}

export function addCollection(name: string): Promise<Schemas["Import"]> {
  return bodyOf(api.POST("/api/collections", { body: { name: name as Name, accept_terms: true } }));
}

export async function removeCollection(name: string): Promise<void> {
  await api.DELETE("/api/collections/{name}", { params: { path: { name } } });
  refresh("pieces");
}
