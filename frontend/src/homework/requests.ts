import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "../api/client";
import { everyPage } from "../api/paging";
import { queryClient } from "../api/queryClient";
import type { Schemas } from "../api/types";
import type { Comment } from "../feedback/Comments";
import { assessedTakeQuery, isSettled } from "../feedback/takes";
import { startRequest } from "../upload/sendings";
import { useDelivery, useSelfSending } from "../upload/useDelivery";

/** For the scores in the list after a reload. A new take is waited for at the server, which costs a class far less. */
const SCORE_POLL_MS = 5000;

const at = <Id>(id: Id) => ({ params: { path: { id } } });

/** Waits for a change, and then for the page to show it. A refusal too may mean that the page is behind. */
async function changing<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  try {
    return await bodyOf(call);
  } finally {
    await queryClient.invalidateQueries({ queryKey: ["homework"] });
  }
}

export function useAllHomework() {
  return useQuery({
    queryKey: ["homework", "all"],
    queryFn: () => everyPage((query) => api.GET("/api/homework", { params: { query } })),
  });
}

export function useHomework(id: number) {
  return useQuery({
    queryKey: ["homework", id],
    queryFn: () => bodyOf(api.GET("/api/homework/{id}", at(id))),
  });
}

/** The latest first. */
export function useTakes(assignment: number) {
  return useQuery({
    queryKey: ["homework", assignment, "takes"],
    queryFn: () =>
      everyPage((paging) =>
        api.GET("/api/takes", { params: { query: { ...paging, assignment } } }),
      ),
    refetchInterval: ({ state }) =>
      state.data?.every(isSettled) === false ? SCORE_POLL_MS : false,
  });
}

export function useWork(id: string) {
  return useQuery({
    queryKey: ["homework", "work", id],
    queryFn: () => bodyOf(api.GET("/api/work/{id}", at(id))),
  });
}

export const fetchPassage = (id: number) =>
  bodyOf(api.GET("/api/assignments/{id}/passage", at(id)));

type NewTake = Schemas["NewTakeRequest"];
export type Answer = NonNullable<NewTake["answer"]>;

async function addTake(body: NewTake) {
  const take = await bodyOf(api.POST("/api/takes", { body }));
  const assessed = queryClient.prefetchQuery(assessedTakeQuery(take.id));
  await queryClient.invalidateQueries({ queryKey: ["homework"] });
  const queryKey = ["homework", take.assignment, "takes"];
  void assessed.then(() => queryClient.invalidateQueries({ queryKey }));
}

/** The takes that the server does not have yet. One recording makes one take, however often it is sent. */
export function useTakeOutbox() {
  return useDelivery("homework", ({ id }, data: NewTake) => addTake({ ...data, recording: id }));
}

/** The same for answers alone. Each take has the id that its answer has in the outbox. */
export function useAnswerOutbox() {
  const { keep, cards } = useSelfSending<NewTake>("answers", ({ id, data }, onSent) =>
    startRequest(id, () => addTake({ ...data, id }).then(onSent)),
  );
  const copyOf = ({ answer }: NewTake) => new File([JSON.stringify(answer)], "answer.json");
  return { cards, keep: (take: NewTake) => keep(copyOf(take), take) };
}

/** The props of an `UnsentCard` for each recording and answer. Sending goes on wherever this is used. */
export function useUnsentTakes() {
  const answers = useAnswerOutbox().cards.map((card) => ({ ...card, isAnswer: true }));
  return [...useTakeOutbox().cards, ...answers];
}

export const submitTake = (id: string) => changing(api.POST("/api/takes/{id}/submit", at(id)));
export const deleteTake = (id: string) => changing(api.DELETE("/api/takes/{id}", at(id)));
export const deleteComment = ({ id }: Comment) =>
  changing(api.DELETE("/api/comments/{id}", at(id)));
export const reply = (work: string, text: string) =>
  changing(api.POST("/api/work/{id}/comments", { ...at(work), body: { text } }));
