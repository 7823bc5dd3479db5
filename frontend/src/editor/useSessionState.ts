import { useSyncExternalStore } from "react";
import type { Session, SessionState } from "./Session";

/** One field, so that a component is drawn again only when what it shows has changed. */
export function useSessionState<Field extends keyof SessionState>(session: Session, field: Field) {
  return useSyncExternalStore(session.subscribe, () => session.state[field]);
}
