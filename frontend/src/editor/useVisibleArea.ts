import { EditorView } from "@codemirror/view";
import { useEffect } from "react";

/** Tells the style sheet how much of the screen a phone's keyboard has left, and keeps the caret inside it. */
export function useVisibleArea(view: EditorView): void {
  useEffect(() => {
    const { style } = document.documentElement;
    const listening = new AbortController();
    function fit() {
      if (visualViewport?.scale !== 1) return; // A pinch magnifies the page as it is.
      style.setProperty("--visible-top", `${visualViewport.offsetTop}px`);
      style.setProperty("--visible-height", `${visualViewport.height}px`);
      view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
    }
    for (const event of ["resize", "scroll"])
      visualViewport?.addEventListener(event, fit, listening);
    return () => {
      listening.abort();
      style.removeProperty("--visible-top");
      style.removeProperty("--visible-height");
    };
  }, [view]);
}
