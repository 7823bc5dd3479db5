/** Recordings that the server does not have yet. They outlive a reload, a dropped network and a login. */

import { useQuery } from "@tanstack/react-query";
import { createStore, del, set, values } from "idb-keyval";
import { queryClient } from "../api/queryClient";

export interface Unsent {
  /** Sent with the file, so that the server knows a retry from a new recording. */
  id: string;
  /** Whose it is and what it is for, such as "7/hum". Class computers are shared. */
  shelf: string;
  file: File;
  madeAt: string;
}

const store = createStore("mused-outbox", "recordings");

/** A UUID. `crypto.randomUUID` is missing over plain HTTP, where uploads must still work. */
export function newId(): string {
  const digit = (mask: number, bits = 0) =>
    ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) & mask) | bits;
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) =>
    (place === "x" ? digit(0xf) : digit(0x3, 0x8)).toString(16),
  );
}

export function useOutbox(shelf: string) {
  const queryKey = ["outbox", shelf];
  // The cache is the working copy. Private browsing may refuse to store files, and then it is the only one.
  const { data: unsent = [] } = useQuery({
    queryKey,
    queryFn: async () => (await values<Unsent>(store)).filter((item) => item.shelf === shelf),
    select: (items) => items.toSorted((a, b) => b.madeAt.localeCompare(a.madeAt)),
    staleTime: Infinity,
    gcTime: Infinity,
    networkMode: "always",
  });
  const update = (change: (items: Unsent[]) => Unsent[]) =>
    queryClient.setQueryData<Unsent[]>(queryKey, (items = []) => change(items));

  return {
    unsent,
    keep(file: File): Unsent {
      const item = { id: newId(), shelf, file, madeAt: new Date().toISOString() };
      update((items) => [...items, item]);
      set(item.id, item, store).catch(console.warn);
      return item;
    },
    forget({ id }: Unsent): void {
      update((items) => items.filter((item) => item.id !== id));
      del(id, store).catch(console.warn);
    },
  };
}
