import { bodyOf } from "./client";

/** The most that the server gives at once. */
export const PAGE_SIZE = 200;

type Paged<Item> = Promise<{ data?: { next?: string | null; results: Item[] } }>;

/** All the items of a list that the server gives a page at a time. */
export async function everyPage<Item>(
  get: (paging: { page: number; page_size: number }) => Paged<Item>,
): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; ; page++) {
    const { results, next } = await bodyOf(get({ page, page_size: PAGE_SIZE }));
    items.push(...results);
    if (!next) return items;
  }
}
