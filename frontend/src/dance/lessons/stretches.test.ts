import { expect, test } from "vitest";
import { withEnd } from "./stretches";

test.each([
  ["start_s", 12.5, 12.5, 20],
  ["start_s", -3, 0, 20],
  ["start_s", 40, 40, 41],
  ["start_s", 99, 59, 60],
  ["end_s", 99, 10, 60],
  ["end_s", 5, 4, 5],
  ["end_s", 0, 0, 1],
] as const)("moving %s of 10–20 s to %d gives %d–%d s", (end, toS, start_s, end_s) => {
  expect(withEnd({ start_s: 10, end_s: 20 }, end, toS, 60)).toEqual({ start_s, end_s });
});
