import { expect, test } from "vitest";
import { rulesUpTo, thinned } from "./scale";

test("rules are round and whole, and reach the largest value", () => {
  expect([0, 0.4, 7, 30, 4100].map(rulesUpTo)).toEqual([
    [0, 1, 2],
    [0, 1, 2],
    [0, 5, 10],
    [0, 10, 20, 30],
    [0, 2000, 4000, 6000],
  ]);
});

test("labels are thinned evenly, and a few are all kept", () => {
  expect(thinned([..."abcdefg"], 3)).toEqual(["", "b", "", "", "e", "", ""]);
  expect(thinned([..."ab"], 3)).toEqual(["a", "b"]);
});
