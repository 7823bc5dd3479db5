/** The text box: CodeMirror, for its line numbers, its undo history and its care with input methods. */

import { history, historyKeymap, isolateHistory, standardKeymap } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { noteSpans, problemMarks } from "./spans";

const label = Decoration.mark({ class: "cm-label" });
const aside = Decoration.mark({ class: "cm-aside" });

/** Labels and barlines stand out and marks recede, which leaves the notes easy to find. */
const colours = new MatchDecorator({
  regexp: /(^#.*|&\w+)|^[a-z][\w.]*(?:"[^"]*")?(?:&\w+)?[:：]|:?\|+[:/]?/gi,
  decoration: (match) => (match[1] ? aside : label),
});

const colouring = ViewPlugin.define(
  (view) => ({
    marks: colours.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = colours.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export function createView(text: string, extension: Extension): EditorView {
  return new EditorView({
    doc: text,
    extensions: [
      history(),
      keymap.of([...standardKeymap, ...historyKeymap]),
      lineNumbers(),
      EditorView.lineWrapping,
      colouring,
      noteSpans,
      problemMarks,
      extension,
    ],
  });
}

/** As a step of its own in the undo history. */
export function replaceText(view: EditorView, text: string): void {
  const changes = { from: 0, to: view.state.doc.length, insert: text };
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
}

export function select(view: EditorView, span?: { from: number; to: number }): void {
  if (!span) return;
  const effects = EditorView.scrollIntoView(span.from, { y: "center" });
  view.dispatch({ selection: { anchor: span.from, head: span.to }, effects });
  view.focus();
}
