import { useEffect, useEffectEvent } from "react";
import { useUser } from "../accounts/session";
import { useOutbox, type Unsent } from "./outbox";
import { startSending, stopSending, useSendings, wasRefused } from "./sendings";
import type { Uploaded } from "./uploadFile";

/**
 * An outbox that empties itself. Each recording is uploaded and then given to `deliver`, which must be safe to
 * repeat, and it stays in the browser until that succeeds. What an earlier visit left on this shelf goes too, so
 * `deliver` must take all that it needs from `data`.
 *
 *     const outbox = useDelivery("takes", (recording, data: { assignment: number }) => addTake(...));
 *     outbox.keep(file, { assignment });
 *     outbox.cards.map((card) => <UnsentCard key={card.item.id} {...card} />);
 */
export function useDelivery<Data>(
  shelf: string,
  deliver: (recording: Uploaded["recording"], data: Data) => Promise<unknown>,
) {
  return useSelfSending<Data>(shelf, (item, onSent) =>
    startSending(item, "recording", (recording) => deliver(recording, item.data).then(onSent)),
  );
}

/** The same for whatever way of sending `start` begins. */
export function useSelfSending<Data>(
  shelf: string,
  start: (item: Unsent<Data>, onSent: () => void) => void,
) {
  const outbox = useOutbox<Data>(`${useUser().id}/${shelf}`);
  const sendings = useSendings();

  const send = (item: Unsent<Data>) => start(item, () => outbox.forget(item));

  const sendWaiting = useEffectEvent((items: Unsent<Data>[]) =>
    items.toReversed().forEach((item) => wasRefused(item.id) || send(item)),
  );
  useEffect(() => sendWaiting(outbox.unsent), [outbox.unsent]);

  return {
    /** Sends at once, even if the page has been left. */
    keep(file: File, data: Data): Unsent<Data> {
      const item = outbox.keep(file, data);
      send(item);
      return item;
    },
    /** The props of an `UnsentCard` for each recording, newest first. */
    cards: outbox.unsent.map((item) => ({
      item,
      sending: sendings[item.id],
      onSend: () => send(item),
      onDiscard() {
        stopSending(item.id);
        outbox.forget(item);
      },
    })),
  };
}
