import { expect, test } from "vitest";
import { halfFor } from "./wording";

test.each([
  ["Rhythm | 节奏", "Rhythm", "节奏"],
  ["节奏｜Rhythm", "Rhythm", "节奏"],
  ["节奏", "节奏", "节奏"],
  ["Loud | soft", "Loud | soft", "Loud | soft"],
  ["节奏 |", "节奏 |", "节奏 |"],
])("%s", (text, english, chinese) => {
  expect([halfFor(text, "en"), halfFor(text, "zh")]).toEqual([english, chinese]);
});
