/** Finds the notes and barlines in one line of music, so that the palette works even while the text has an error. */

export interface Span {
  from: number;
  to: number;
}

export interface TypedNote extends Span {
  /** A digit or a chord. */
  head: string;
  /** Octaves, accidentals, underlines, dots and a tie. */
  suffixes: string;
  /** Marks, words, grace notes and closing brackets. */
  extras: string[];
  dashes: string;
}

interface TypedBarline extends Span {
  stroke: string;
}

export interface MusicLine {
  text: string;
  /** Where the label ends. */
  start: number;
  notes: TypedNote[];
  barlines: TypedBarline[];
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const SUFFIX = String.raw`[',/.#$=b♯♭♮_]|\{[-+\d][^}]*\}`;
const NAME = String.raw`&(?:\d|[\p{L}_]+)|\p{Script=Han}+`;
const GRACES = String.raw`\[(?!")(?:[^[\]]|\[[^\]]*\])*\]`;
const ATTACHED = new RegExp(
  String.raw`(${SUFFIX})|${NAME}|${QUOTED}|${GRACES}|[ys]?\)|[<>!]`,
  "gu",
);
const TOKEN = new RegExp(
  [
    String.raw`(?<stroke>:?(?:\|\|/?|‖/?|\|[/*]?)(?::(?!\|))?)(?:x\d+|\]/?|\[${QUOTED}|${NAME}|${QUOTED})*`,
    String.raw`${QUOTED}|${NAME}|\{[^}]*\}|\(y\d+:\d+`,
    String.raw`(?<before>[#$b♯♭♮]*)(?<head>[\dxX]|\[(?!\s?")[^\]]*\])(?<attached>(?:${ATTACHED.source})*)(?<dashes>(?:\s*-[/.]*)*)`,
  ].join("|"),
  "gu",
);
const LABEL = new RegExp(String.raw`^\s*(?:#|([a-z])(?:${QUOTED}|[^:"|])*:)`, "i");

/** What a Chinese input method gives for these keys. The reader takes them as the keys, too. */
const [TYPED, MEANT] = ["。、‘’“”【】「」《》￥—", `./''""[]{}<>$-`];
const asKeys = (text: string) =>
  text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(new RegExp(`[${TYPED}]`, "g"), (typed) => MEANT.charAt(TYPED.indexOf(typed)));

/** Nothing for a title, a setting, words or a comment. */
export function readLine(text: string): MusicLine | undefined {
  const keys = asKeys(text);
  const label = LABEL.exec(keys);
  if (label && label[1]?.toLowerCase() !== "q") return undefined;
  const start = label?.[0].length ?? 0;
  const line: MusicLine = { text, start, notes: [], barlines: [] };
  for (const token of keys.slice(start).matchAll(TOKEN)) {
    const { stroke, before = "", head, attached = "", dashes = "" } = token.groups ?? {};
    const span = { from: start + token.index, to: start + token.index + token[0].length };
    if (stroke) line.barlines.push({ ...span, stroke });
    if (!head) continue;
    const note: TypedNote = { ...span, head, suffixes: before, extras: [], dashes };
    const attachedAt = span.from + before.length + head.length;
    for (const { 0: part, 1: suffix, index } of attached.matchAll(ATTACHED)) {
      const at = attachedAt + index;
      if (suffix) note.suffixes += suffix;
      else note.extras.push(part.startsWith('"') ? text.slice(at, at + part.length) : part);
    }
    line.notes.push(note);
  }
  return line;
}
