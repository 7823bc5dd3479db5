/** What stands over and under the notes of a row: strokes, fingers, ornaments, words and dynamics. */

import { signsOf } from "./digits";
import type { Face, Shape } from "./ink";
import type { Row } from "./row";
import { circled, MARK_SIGNS } from "./signs";

const FINGER_SIZE = 10;
const WORDS_SIZE = 13;
const DYNAMICS_HEIGHT = 14;

export function stackShape({ ink, above }: Row, shape: Shape, x: number, margin = 0) {
  const half = Math.max(4, shape.width / 2 - 1) + margin;
  ink.shape(shape, x, -above.stack(x - half, x + half, shape.height));
}

/** Words that start at `left`, or as near to it as the page allows. */
export function stackWords(row: Row, text: string, left: number, face: Face, size = WORDS_SIZE) {
  const { ink, above, measure } = row;
  const natural = measure(text) * (face === "bold" ? 1.08 : 1);
  const fitted = Math.min(size, above.width / natural);
  const width = natural * fitted;
  const x = above.within(left + width / 2, width);
  const edge = above.stack(x - width / 2 - 2, x + width / 2 + 2, fitted);
  ink.text(text, x, -edge - 0.2 * fitted, fitted, face);
}

export function drawArticulation(row: Row) {
  for (const { note, x } of row.notes)
    for (const mark of signsOf(note, "close")) stackShape(row, MARK_SIGNS[mark], x);
}

export function drawMarks(row: Row) {
  const small = (text: string, x: number) => {
    const half = 2.5 * text.length;
    row.ink.text(text, x, -row.above.stack(x - half, x + half, 7, 3), FINGER_SIZE, "italic");
  };
  for (const { note, x } of row.notes) {
    for (const { finger, cents } of note.tones ?? []) {
      if (cents) small(cents > 0 ? `+${cents}` : `−${-cents}`, x);
      if (typeof finger === "number") small(String(finger), x);
    }
    for (const mark of signsOf(note, "above"))
      stackShape(row, mark === "press" ? circled(note.pressed ?? 0) : MARK_SIGNS[mark], x);
  }
}

export function drawNoteWords(row: Row) {
  for (const { note, x } of row.notes) if (note.text) stackWords(row, note.text, x - 6, "italic");
}

/** Dynamics and hairpins that follow closely on each other share a level. */
export function drawDynamics(row: Row, side: "above" | "below") {
  const runs: { from: number; to: number; draw: ((middleY: number) => void)[] }[] = [];
  const add = (from: number, to: number, draw: (middleY: number) => void) => {
    const run = runs.at(-1);
    if (!run || from < run.to - 1 || from > run.to + 30)
      return runs.push({ from, to, draw: [draw] });
    run.to = to;
    return run.draw.push(draw);
  };
  const first = row.notes[0]?.note.hairpin_in;
  let open = first ? { kind: first, from: row.left, isWhole: false } : undefined;
  const close = (to: number, isWhole: boolean) => {
    if (!open || to - open.from < 6) return;
    const { kind, from } = open;
    const [narrow, wide] = kind === "crescendo" ? [from, to] : [to, from];
    const tip = (kind === "crescendo" ? open.isWhole : isWhole) ? 0 : 1.5;
    add(from, to, (y) => {
      for (const arm of [-1, 1]) row.ink.line(narrow, y + arm * tip, wide, y + arm * 4);
    });
  };
  for (const { note, x } of row.notes) {
    const signs = signsOf(note, "dynamic").map((mark) => MARK_SIGNS[mark]);
    const half = Math.max(0, ...signs.map(({ width }) => width / 2 + 2));
    if (note.hairpin_closed) {
      close(half || note.hairpin_opened ? x - half - 2 : x + 6, true);
      open = undefined;
    }
    for (const sign of signs) add(x - half, x + half, (y) => row.ink.shape(sign, x, y + 6.5));
    if (note.hairpin_opened)
      open = {
        kind: note.hairpin_opened,
        from: half || note.hairpin_closed ? x + half + 2 : x - 6,
        isWhole: true,
      };
  }
  close(row.right, false);
  for (const { from, to, draw } of runs) {
    const middle = row[side].stack(from, to, DYNAMICS_HEIGHT) + DYNAMICS_HEIGHT / 2;
    for (const one of draw) one(side === "above" ? -middle : middle);
  }
}
