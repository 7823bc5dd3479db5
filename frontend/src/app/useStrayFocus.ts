import { useDidUpdate } from "@mantine/hooks";
import { useRef } from "react";

/** A control that goes or is disabled drops the keyboard's focus. The element with this ref takes it when `state` changes. */
export function useStrayFocus<Catcher extends HTMLElement = HTMLButtonElement>(state: unknown) {
  const catcher = useRef<Catcher>(null);
  useDidUpdate(() => {
    if (document.activeElement?.matches("body, :disabled"))
      catcher.current?.focus({ preventScroll: true });
  }, [state]);
  return catcher;
}
