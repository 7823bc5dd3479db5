import { useWindowEvent } from "@mantine/hooks";

const FIELDS = "textarea, select, input:not([type=range], [type=checkbox])";
/** These have their own use for Enter and the space bar. */
const PRESSABLE = "button, a, summary, [type=checkbox]";
/** Held down, any other key would mark or skip a whole class. */
const REPEATABLE = ["ArrowLeft", "ArrowRight", "Backspace"];

/** Safari ends a composition before the key that ended it arrives, and tells only by this code. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** Keys by `event.key`, letters in lower case. None acts in a field or a dialog; Escape leaves a field. */
export function useShortcuts(actions: Record<string, (key: string) => unknown>): void {
  useWindowEvent("keydown", (event) => {
    const target = event.target as HTMLElement;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (isTaken || isComposing(event) || document.querySelector("[role=dialog]")) return;
    if (key === "Escape") target.blur();
    if (target.matches(FIELDS) || ([" ", "Enter"].includes(key) && target.matches(PRESSABLE)))
      return;
    const action = actions[key];
    if (!action) return;
    event.preventDefault();
    if (target.matches(PRESSABLE)) target.blur(); // Or Enter after a mark would press it.
    if (!event.repeat || REPEATABLE.includes(key)) action(key);
  });
}
