/** Where the notes and the problems are in the text. Both move with edits until the server answers again. */

import { RangeSet, RangeValue, StateEffect, StateField, type EditorState } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Notice, Schemas } from "../../api/types";

class NoteSpan extends RangeValue {
  constructor(readonly id: string) {
    super();
  }
}

export const setSpans = StateEffect.define<Schemas["Preview"]["spans"]>();
export const setProblems = StateEffect.define<readonly Notice[]>();

/** The server counts code points, and JavaScript counts 𠮷 or an emoji twice. */
function offsetsIn(text: string): (codePoints: number) => number {
  const wide = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map(({ index }, n) => index - n);
  return (codePoints) => codePoints + wide.findLastIndex((at) => at < codePoints) + 1;
}

export const noteSpans = StateField.define<RangeSet<NoteSpan>>({
  create: () => RangeSet.empty,
  update(spans, { effects, changes, newDoc }) {
    const fresh = effects.find((effect) => effect.is(setSpans));
    if (!fresh) return spans.map(changes);
    const at = offsetsIn(newDoc.toString());
    const entries = Object.entries(fresh.value as Schemas["Preview"]["spans"]);
    const ranges = entries.map(([id, [from, to]]) => new NoteSpan(id).range(at(from), at(to)));
    return RangeSet.of(ranges, true);
  },
});

export const problemMarks = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const fresh = effects.find((effect) => effect.is(setProblems));
    if (!fresh) return marks.map(changes);
    const at = offsetsIn(newDoc.toString());
    const ranges = (fresh.value as Notice[]).flatMap((notice, index) => {
      const offset = notice.params?.offset;
      if (typeof offset !== "number") return [];
      const from = Math.min(at(offset), newDoc.length - 1);
      return Decoration.mark({ class: "cm-problem", index }).range(from, from + 1);
    });
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function find<Value extends RangeValue>(set: RangeSet<Value>, test: (value: Value) => boolean) {
  for (const span = set.iter(); span.value; span.next()) {
    if (test(span.value)) return { from: span.from, to: span.to };
  }
}

export const spanOfNote = (state: EditorState, id: string) =>
  find(state.field(noteSpans), (note) => note.id === id);

export const spanOfProblem = (state: EditorState, index: number) =>
  find(state.field(problemMarks), (mark) => mark.spec.index === index);

function notesBetween(state: EditorState, from: number, to: number): string[] {
  const found: { start: number; id: string }[] = [];
  state.field(noteSpans).between(from, to, (start, end, { id }) => {
    if (end > start && start < to && end > from) found.push({ start, id });
  });
  return found.sort((a, b) => a.start - b.start).map(({ id }) => id);
}

/** The selected notes, or the one that the caret is in or after. In a line of words, all the notes that they go with. */
export function notesAtCaret(state: EditorState): string[] {
  const { from, to, empty } = state.selection.main;
  if (!empty) return notesBetween(state, from, to);
  let line = state.doc.lineAt(from);
  const isWords = () => /^\s*c\d*\s*:/i.test(line.text.normalize("NFKC"));
  if (!isWords()) {
    const before = notesBetween(state, line.from, Math.min(from + 1, line.to));
    return before.length ? before.slice(-1) : notesBetween(state, from, line.to).slice(0, 1);
  }
  while (isWords() && line.number > 1) line = state.doc.line(line.number - 1);
  return notesBetween(state, line.from, line.to);
}
