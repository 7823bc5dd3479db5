import { EditorView, type ViewUpdate } from "@codemirror/view";
import { reloadSession } from "../accounts/session";
import { ApiError, hasStatus } from "../api/problem";
import type { Schemas } from "../api/types";
import { draftKey, dropDraft, keepDraft, readDraft } from "./drafts";
import { createPreviewer, type Answer } from "./previewer";
import { previewOf, saveText, type Opened, type Piece } from "./requests";
import { notesAtCaret, setProblems, setSpans } from "./text/spans";
import { createView, replaceText } from "./text/view";

export interface SessionState {
  piece?: Piece;
  /** The latest text that could be read, and its notation. */
  good?: { text: string; preview: Schemas["Preview"] };
  /** Why the text as it stands has no notation. */
  error?: Error;
  caretNotes: readonly string[];
  isChanged: boolean;
  /** False while there are changes that the browser had no room to keep. */
  isKept: boolean;
  /** When the draft that the text came from was typed. */
  restoredFrom?: string;
}

/** One text being edited: its box, its notation, its draft and its saving. A keystroke alone redraws no React. */
export class Session {
  readonly view: EditorView;
  state: SessionState;
  private readonly listeners = new Set<() => void>();
  private readonly previewer = createPreviewer(previewOf, (answer) => this.take(answer));
  private savedText: string;
  private basedOn?: number;

  constructor(
    { text, piece }: Opened,
    private readonly userId: number,
    private subject: string,
  ) {
    const found = readDraft(this.key);
    const draft = found?.text === text ? null : found;
    this.savedText = text;
    this.basedOn = draft?.basedOn ?? piece?.version;
    const restoredFrom = draft?.typedAt;
    this.state = { piece, caretNotes: [], isChanged: !!draft, isKept: true, restoredFrom };
    const listener = EditorView.updateListener.of((update) => this.follow(update));
    this.view = createView(draft?.text ?? text, listener);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  preview(): void {
    this.previewer.preview(this.text);
  }

  close(): void {
    this.previewer.stop();
    this.view.destroy();
  }

  /** Starts a new piece afresh. Until it is typed in, there is nothing to keep. */
  startFrom(text: string): void {
    this.savedText = text;
    replaceText(this.view, text);
  }

  discardDraft(): void {
    this.basedOn = this.state.piece?.version;
    replaceText(this.view, this.savedText);
    this.update({ restoredFrom: undefined });
  }

  /** `after` overrules the version that editing began from; null makes a new piece. */
  async save(after: number | null = this.basedOn ?? null): Promise<Piece> {
    const [text, id] = [this.text, this.state.piece?.id];
    const piece = await saveText(text, id && after ? { id, version: after } : undefined);
    dropDraft(this.key);
    [this.savedText, this.basedOn, this.subject] = [text, piece.version, String(piece.id)];
    this.update({ piece, restoredFrom: undefined });
    this.keep(); // whatever was typed during the request
    return piece;
  }

  private get key(): string {
    return draftKey(this.userId, this.subject);
  }

  private follow({ docChanged, selectionSet, state }: ViewUpdate): void {
    if (docChanged) {
      this.preview();
      this.keep();
    } else if (selectionSet) this.update({ caretNotes: notesAtCaret(state) });
  }

  private keep(): void {
    const text = this.text;
    const isChanged = text !== this.savedText;
    if (!isChanged) dropDraft(this.key);
    const isKept = !isChanged || keepDraft(this.key, text, this.basedOn);
    if (isChanged !== this.state.isChanged || isKept !== this.state.isKept)
      this.update({ isChanged, isKept });
  }

  private take(answer: Answer<Schemas["Preview"]>): void {
    if ("error" in answer) {
      const { error } = answer;
      if (hasStatus(error, 401)) void reloadSession();
      const refusal = error instanceof ApiError && error.refusal;
      this.view.dispatch({ effects: setProblems.of(refusal ? [refusal] : []) });
      return this.update({ error });
    }
    const { text, result: preview } = answer;
    this.view.dispatch({ effects: [setSpans.of(preview.spans), setProblems.of(preview.warnings)] });
    const caretNotes = notesAtCaret(this.view.state);
    this.update({ good: { text, preview }, error: undefined, caretNotes });
  }

  private update(changes: Partial<SessionState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}
