import { expect, test } from "vitest";
import { fixed, meanAndSd, pValue } from "./figures";

test("no figure prints as NaN, as minus zero or as a p of zero", () => {
  expect([null, -0.001, -1.5].map((value) => fixed(value))).toEqual(["–", "0.00", "−1.50"]);
  expect([null, 0.0002, 0.0286].map(pValue)).toEqual(["–", "<\u00a00.001", "0.029"]);
  expect(meanAndSd({ n: 1, mean: 60, sd: null })).toBe("60.00 (–)");
});
