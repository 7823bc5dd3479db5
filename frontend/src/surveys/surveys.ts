import { useMutation } from "@tanstack/react-query";
import { changesTo } from "../api/changes";
import type { Schemas } from "../api/types";

export type Survey = Schemas["Survey"];
export type Round = Schemas["SurveyRound"];

export const SURVEYS = "surveys";
export const LIST_PATH = "/studies/surveys";

export const changingSurvey = changesTo(SURVEYS);

export function useChange<Value = void>(send: (value: Value) => Promise<{ data?: unknown }>) {
  return useMutation({ mutationFn: (value: Value) => changingSurvey(send(value)) });
}
