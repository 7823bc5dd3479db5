import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { everyPage, PAGE_SIZE } from "../api/paging";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import type { Scope } from "../assignments/assignments";
import { isSettled } from "../feedback/takes";

export type Work = Schemas["Work"];
export type Queued = Schemas["WorkSummary"];

/** Long enough to hear one take, so that the next, once preloaded, is not fetched again. */
const FRESH_MS = 60_000;

/** For a take that is still being assessed, whose score cannot be accepted until it is here. */
const SCORE_POLL_MS = 1000;

const at = (id: string) => ({ path: { id } });
const fetchWork = (id: string) => bodyOf(api.GET("/api/work/{id}", { params: at(id) }));

export function workQuery(id: string) {
  return queryOptions({
    queryKey: ["marking", "work", id],
    queryFn: () => fetchWork(id),
    staleTime: FRESH_MS,
    refetchInterval: ({ state }) =>
      state.data?.takes.every(isSettled) === false ? SCORE_POLL_MS : false,
    // A newer take must not slip in under a mark that was typed for the one heard.
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
}

export function logQuery(id: string) {
  return queryOptions({
    queryKey: ["marking", "log", id],
    queryFn: () => bodyOf(api.GET("/api/work/{id}/log", { params: at(id) })),
  });
}

/**
 * All the work on one assignment or, more widely, a page of what is to be marked, with `beyond` more left for later.
 * `wanted` is in it either way.
 */
export async function fetchQueue(scope: Scope, wanted: string | null) {
  const get = (query: object) =>
    api.GET("/api/work", { params: { query: { ...scope, ...query } } });
  const { results: queue, count } = scope.assignment
    ? { results: await everyPage(get), count: 0 }
    : await bodyOf(get({ stage: "to_mark", page_size: PAGE_SIZE }));
  if (wanted && !queue.some(({ id }) => id === wanted)) queue.unshift(await fetchWork(wanted));
  return { queue, beyond: Math.max(count - countToMark(queue), 0) };
}

export const countToMark = (queue: Queued[]) =>
  queue.filter(({ stage }) => stage === "to_mark").length;

/** Brings each item up to date in its place, and puts newcomers last. */
export function merged(queue: Queued[], news: Queued[]): Queued[] {
  return [...new Map([...queue, ...news].map((work) => [work.id, work])).values()];
}

async function keep(call: Promise<{ data?: Work }>): Promise<Work> {
  const work = await bodyOf(call);
  queryClient.setQueryData(workQuery(work.id).queryKey, work);
  queryClient.setQueriesData<Queued[]>(
    { queryKey: ["marking", "queue"] },
    (queue) => queue && merged(queue, [work]),
  );
  void queryClient.invalidateQueries(logQuery(work.id));
  return work;
}

export const reloadWork = ({ id }: Work) => keep(api.GET("/api/work/{id}", { params: at(id) }));

export const markWork = ({ id, take }: Work, marking: Omit<Schemas["MarkingRequest"], "take">) =>
  keep(api.PUT("/api/work/{id}/mark", { params: at(id), body: { ...marking, take } }));

export const markWatched = ({ id, take }: Work, watched: Work["watched"]) =>
  keep(api.PUT("/api/work/{id}/watched", { params: at(id), body: { watched, take } }));

export const askAgain = ({ id }: Work, again: boolean) =>
  keep(api.PUT("/api/work/{id}/again", { params: at(id), body: { again } }));

export const addComment = ({ id }: Work, body: Schemas["CommentRequest"]) =>
  keep(api.POST("/api/work/{id}/comments", { params: at(id), body }));

export async function deleteComment(work: Work, id: number): Promise<void> {
  await api.DELETE("/api/comments/{id}", { params: { path: { id } } });
  await reloadWork(work);
}
