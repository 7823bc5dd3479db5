import { useMutation, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { changesTo } from "../../api/changes";
import { api, bodyOf } from "../../api/client";
import { ApiError } from "../../api/problem";
import { queryClient } from "../../api/queryClient";
import type { Notice, Schemas } from "../../api/types";
import { at } from "../../classrooms/classes";
import { pollWhileWorking } from "../../jobs/state";

export type Vocabulary = Schemas["Vocabulary"];
export type Label = Schemas["Label"];
export type Training = Schemas["Training"];
export type Suggestion = Schemas["SuggestedTag"];

export interface Names {
  name: string;
  name_zh: string;
}

/** Whether it still has the model that MusEd comes with, which has heard no Chinese music. */
export const isExample = ({ training }: Vocabulary) => training?.source === "shipped";

/** Gives a vocabulary's or a label's name in the user's language. */
export function useNameOf() {
  const { i18n } = useTranslation();
  return (named: Names) => (i18n.language === "zh" && named.name_zh) || named.name;
}

/** The server's messages name a label in English, where the page may show its Chinese name. */
export function useWithLabelNames({ labels }: Vocabulary) {
  const nameOf = useNameOf();
  return (problem: Error | Notice) => {
    const notice = problem instanceof ApiError ? problem.refusal : problem;
    if (!notice || notice instanceof Error) return problem;
    const label = labels.find(({ name }) => name === notice.params?.label);
    return label ? { ...notice, params: { ...notice.params, label: nameOf(label) } } : problem;
  };
}

export const changing = changesTo("vocabularies", "tracks");

export function useVocabularies() {
  return useQuery({
    queryKey: ["vocabularies"],
    queryFn: () => bodyOf(api.GET("/api/vocabularies")),
    refetchInterval: ({ state: { data = [] } }) => pollWhileWorking(data.map(({ job }) => job)),
  });
}

export function useVocabulary(id: number) {
  return useQuery({
    queryKey: ["vocabularies", id],
    queryFn: () => bodyOf(api.GET("/api/vocabularies/{id}", { params: at({ id }) })),
    refetchInterval: ({ state: { data } }) => pollWhileWorking([data?.job]),
  });
}

export function useTrackTags(track: string) {
  return useQuery({
    queryKey: ["track-tags", track],
    queryFn: () => bodyOf(api.GET("/api/tracks/{track}/tags", { params: { path: { track } } })),
  });
}

/** A `label` of null says that none fits, and without one the teacher's tag is taken off. */
export function useTagging(vocabulary: number) {
  return useMutation({
    async mutationFn({ track, label }: { track: string; label?: number | null }) {
      const url = "/api/tracks/{track}/tags/{vocabulary}";
      const params = { path: { track, vocabulary } };
      const tags = await changing(
        label === undefined
          ? api.DELETE(url, { params })
          : api.PUT(url, { params, body: { label } }),
      );
      queryClient.setQueryData(["track-tags", track], tags);
    },
  });
}
