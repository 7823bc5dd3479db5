import { isolateHistory } from "@codemirror/commands";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import type { Edit } from "./edits";
import { readLine } from "./line";

/** An edit of each selected line of music, as one step to undo. Nothing where it does not apply. */
export function transactionFor(state: EditorState, edit: Edit): TransactionSpec | undefined {
  const { from, to, empty } = state.selection.main;
  const specs = [];
  for (let number = state.doc.lineAt(from).number; number <= state.doc.lines; number++) {
    const { text, from: start } = state.doc.line(number);
    if (start > to || (start === to && !empty)) break;
    const line = readLine(text);
    const selection = { from: from - start, to: Math.min(to - start, text.length) };
    for (const change of line ? edit(line, selection) : [])
      specs.push({ ...change, from: start + change.from, to: start + change.to });
  }
  const last = specs.at(-1);
  if (!last) return undefined;
  const changes = state.changes(specs);
  // The caret comes to rest on what was changed, ready for the next sign or the next key.
  const end = changes.mapPos(last.to, 1) - (last.insert.length - last.insert.trimEnd().length);
  const keepsSelection = !empty && specs.every((spec) => spec.from < spec.to);
  return {
    changes,
    selection: { anchor: keepsSelection ? (specs[0] ?? last).from : end, head: end },
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  };
}
