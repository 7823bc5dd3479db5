/** What the two kinds of notation have in common. */

import type { BarRange, Excerpt, Sheet } from "./sheet";

export interface NoteStyle {
  /** Any CSS colour. */
  colour: string;
  /** A symbol or a few characters, such as "✓" or "+35", so that the colour is not the only cue. */
  label: string;
}

/** The notes with these ids, or a time in quarter notes from the start as written, with repeats not unfolded. */
export type Cursor = { notes: readonly string[] } | { beats: number };

export interface Interaction {
  selection?: BarRange | null;
  /** Lets bars be selected. Where notes can be clicked too, a click on a note is only that. */
  onSelect?: (bars: BarRange | null) => void;
  /** By note id. Keep the object while it is unchanged. Even an empty one leaves room for labels. */
  noteStyles?: Readonly<Record<string, NoteStyle>>;
  onNoteClick?: (id: string) => void;
  /** Moving it redraws no music, and scrolls it into view. */
  cursor?: Cursor | null;
}

export interface ViewProps {
  sheet: Sheet;
  excerpt: Excerpt;
  /** In the drawing's own units, which are pixels at full size. */
  width: number;
  surface: Interaction & { scale: number; printing: boolean };
}
