import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { transactionFor } from "./apply";
import { GROUPS, type Sign } from "./signs";

const SIGNS = Object.values<Sign[]>(GROUPS).flat();

/** "^" is the caret, and two of them are the ends of a selection. */
function pressed(marked: string, names: string): string | undefined {
  const selection = { anchor: marked.indexOf("^"), head: marked.replace("^", "").indexOf("^") };
  if (selection.head < 0) selection.head = selection.anchor;
  let state = EditorState.create({ doc: marked.replaceAll("^", ""), selection });
  for (const name of names.split(" ")) {
    const transaction = transactionFor(state, (SIGNS.find((s) => s.name === name) as Sign).edit);
    if (!transaction) return undefined;
    state = state.update(transaction).state;
  }
  return state.doc.toString();
}

test.each([
  ["Q: 1 2^ 3", "eighth dot", "Q: 1 2/. 3"],
  ["Q: 1 2'//&tuo^ 3", "half", "Q: 1 2'&tuo - 3"],
  ["Q: 5 - ^- | 1", "quarter", "Q: 5 | 1"],
  ["Q: 5{7/12}{+50}^", "eighth", "Q: 5{+50}/"],
  ["Q: (1 2,)^ 3", "octaveUp octaveUp", "Q: (1 2') 3"],
  ["Q: b7^", "sharp", "Q: 7#"],
  ["Q: 4#^", "sharp", "Q: 4"],
  ["Q: [1 3^ 5] 2", "eighth", "Q: [1 3 5]/ 2"],
  ["Q: 5[6^] 2", "tuo", "Q: 5[6]&tuo 2"],
  ["Q: ５，、^ ６", "quarter", "Q: 5, ６"],
  ['Q1"女声 2":^ 5“轻，慢” -', "p", 'Q1"女声 2": 5“轻，慢”&p -'],
  ["Q: 5托&mf^", "pi f", "Q: 5&pi&f"],
  ["Q: 5&tremolo^", "tremolo", "Q: 5"],
  ["Q: 1 ^2 3\nC: 啊 4\nQ: 5^ 6", "eighth dot", "Q: 1 2/. 3/.\nC: 啊 4\nQ: 5/. 6"],
  ["Q: ^1/ 2/ 3/ 4", "triplet", "Q: (y1/ 2/ 3/) 4"],
  ["Q: 1 2 3^", "slur", "Q: 1 (2 3)"],
  ["Q: 1^", "re eighth barline mi", "Q: 1 2/ | 3"],
  ["Q: 1 |^ 2", "repeatEnd", "Q: 1 :| 2"],
  ["Q: 1 | 2^ 3 :|", "firstEnding", 'Q: 1 |["1" 2 3 :|'],
  ["Q: 1^ 2 | 3", "daCapo", "Q: 1 2 |&dc 3"],
  ["Q: 1 2 |&dc^ 3", "daCapo", "Q: 1 2 | 3"],
  ["Q: 1^ 2", "segno", "Q: |&hs 1 2"],
  ["B: No. 5^", "eighth", undefined],
  ["Q: ^1 2", "triplet", undefined],
])("%j with %s becomes %j", (marked, names, expected) => {
  expect(pressed(marked, names)).toBe(expected);
});
