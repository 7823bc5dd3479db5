import { useMutation } from "@tanstack/react-query";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";

export type Survey = Schemas["Survey"];
export type Round = Schemas["SurveyRound"];

export const SURVEYS = "surveys";
export const LIST_PATH = "/studies/surveys";

export const pathTo = ({ id }: { id: number }) => ({ path: { id } });

/** Waits for a change, and then for the page to show it. */
export async function shown(change: Promise<unknown>): Promise<void> {
  await change;
  await queryClient.invalidateQueries({ queryKey: [SURVEYS] });
}

export function useChange<Value = void>(send: (value: Value) => Promise<unknown>) {
  return useMutation({ mutationFn: (value: Value) => shown(send(value)) });
}
