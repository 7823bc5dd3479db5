import { expect, test } from "vitest";
import { heatStyles, LEVELS, worstBars } from "./heat";

const bar = (bar: number, wrong: number, judged: number) => ({
  bar,
  wrong,
  judged,
  notes: [
    { id: `${bar}a`, wrong },
    { id: `${bar}b`, wrong: 0 },
  ],
});
const BARS = [bar(1, 0, 8), bar(2, 3, 8), bar(3, 2, 4), bar(4, 4, 8)];

test("the worst bars go by their share of the students who could be judged", () => {
  expect(worstBars(BARS).map(({ bar }) => bar)).toEqual([4, 3, 2]);
});

test("a bar that went wrong is coloured, and only its wrong notes are numbered", () => {
  const { colour } = LEVELS[1];
  expect(heatStyles(BARS.slice(0, 2))).toEqual({
    "2a": { colour, label: "3" },
    "2b": { colour, label: "" },
  });
});
