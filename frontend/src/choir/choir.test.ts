import { expect, test } from "vitest";
import { linesOf } from "./lyrics";
import { choirOf, suggestionFor, voicesFor, type Singer, type Voice } from "./voices";

function textsOf(words: string) {
  const syllables = words.split(" ").map((text, beats) => ({
    text: text.replace(/-$/, ""),
    hyphen: text.endsWith("-"),
    onset_beats: beats,
  }));
  return linesOf(syllables, 0).map((line) => line.map(({ text }) => text).join(""));
}

const singer = (voice: Voice | null, suited: Voice[] = []) => ({ voice, suited }) as Singer;

test("Chinese words break at punctuation, and have no spaces", () => {
  expect(textsOf("小 船 儿， 离 开 岸。")).toEqual(["小船儿，", "离开岸。"]);
});

test("a full line breaks after a word, never inside one", () => {
  expect(textsOf("Morn- ing light is on the hill- side come and sing")).toEqual([
    "Morning light is on the ",
    "hillside come and sing ",
  ]);
});

test("the kind of choir follows from the parts that were given", () => {
  const kinds = [null, "alto", "alto_2", "low"] as const;
  expect(kinds.map((voice) => choirOf([singer(voice)]))).toEqual([
    "mixed",
    "mixed",
    "divided",
    "children",
  ]);
});

test("a part that somebody has stays on offer", () => {
  expect(voicesFor([singer("tenor")], "children")).toEqual(["tenor", "high", "low"]);
});

test("the suggestion is the best part that this choir has", () => {
  const low = singer(null, ["alto_2", "low", "alto"]);
  expect([suggestionFor(low, "mixed"), suggestionFor(low, "children")]).toEqual(["alto", "low"]);
});
