/** Recordings that the server does not have yet. They outlive a reload, a dropped network and a login. */

import { queryOptions, useQuery } from "@tanstack/react-query";
import { createStore, del, set, values } from "idb-keyval";
import { queryClient } from "../api/queryClient";
import { newId } from "./uploadFile";

export interface Unsent<Data = unknown> {
  /** Sent with the file, so that the server knows a retry from a new recording. */
  id: string;
  /** Whose it is and what it is for, such as "7/hum". Class computers are shared. */
  shelf: string;
  file: File;
  madeAt: string;
  /** What its page needs in order to deliver it, such as the assignment. */
  data: Data;
  /** The browser refused to store it, so it will not outlive the page. */
  volatile?: boolean;
}

const store = createStore("mused-outbox", "recordings");

/** Ids of the recordings that leaving the page would lose. */
const atRisk = new Set<string>();
const askBeforeLeaving = (event: Event) => event.preventDefault();

function setAtRisk(id: string, risky: boolean): void {
  if (risky) atRisk.add(id);
  else atRisk.delete(id);
  if (atRisk.size) addEventListener("beforeunload", askBeforeLeaving);
  else removeEventListener("beforeunload", askBeforeLeaving);
}

/** The cache is the working copy. Private browsing may refuse to store files, and then it is the only one. */
function shelfQuery<Data>(shelf: string) {
  return queryOptions({
    queryKey: ["outbox", shelf],
    queryFn: () =>
      values<Unsent<Data>>(store).then(
        (items) => items.filter((item) => item.shelf === shelf),
        (): Unsent<Data>[] => [],
      ),
    staleTime: "static",
    gcTime: Infinity,
  });
}

const newestFirst = <Data>(items: Unsent<Data>[]) =>
  items.toSorted((a, b) => b.madeAt.localeCompare(a.madeAt));

export function useOutbox<Data = void>(shelf: string) {
  const query = shelfQuery<Data>(shelf);
  const { data: unsent = [] } = useQuery({ ...query, select: newestFirst<Data> });

  /** Waits for the stored items, which would otherwise arrive later and undo the change. */
  async function replace(id: string, ...replacement: Unsent<Data>[]) {
    await queryClient.ensureQueryData(query);
    queryClient.setQueryData(query.queryKey, (items = []) => [
      ...items.filter((item) => item.id !== id),
      ...replacement,
    ]);
  }

  return {
    unsent,
    keep(file: File, data: Data): Unsent<Data> {
      const item = { id: newId(), shelf, file, madeAt: new Date().toISOString(), data };
      setAtRisk(item.id, true);
      void replace(item.id, item);
      set(item.id, item, store).then(
        () => setAtRisk(item.id, false),
        () => {
          if (atRisk.has(item.id)) void replace(item.id, { ...item, volatile: true });
        },
      );
      return item;
    },
    forget({ id }: Unsent): void {
      setAtRisk(id, false);
      void replace(id);
      del(id, store).catch(console.warn);
    },
  };
}
