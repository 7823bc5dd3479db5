import { useState } from "react";
import { Pager } from "./Listing";

/** One page of a list that is already here, and the control that turns it. */
export function usePaged<Item>(items: Item[], size: number) {
  const [wanted, turnTo] = useState(1);
  const pages = Math.ceil(items.length / size);
  const page = Math.max(1, Math.min(wanted, pages));
  return {
    shown: items.slice((page - 1) * size, page * size),
    pager: <Pager pages={pages} page={page} onTurn={turnTo} />,
    turnTo,
  };
}
