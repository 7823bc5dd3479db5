import { expect, test } from "vitest";
import { translation as en } from "./en";
import { formatBytes, formatClock } from "./format";
import { pickLanguage } from "./language";
import { translation as zh } from "./zh";

/** Each key, with the values that its string takes. */
function outline(strings: object, prefix = ""): string[] {
  return Object.entries(strings)
    .filter(([key]) => !key.endsWith("_one"))
    .flatMap(([key, value]) =>
      typeof value === "string"
        ? [`${prefix}${key} ${(value.match(/{{.*?}}/g) ?? []).sort().join("")}`]
        : outline(value, `${prefix}${key}.`),
    )
    .sort();
}

test("both languages have the same keys and take the same values", () => {
  expect(outline(zh)).toEqual(outline(en));
});

test.each([
  [["zh-CN", "en"], "zh"],
  [["fr", "zh-TW"], "zh"],
  [["", "en-GB", "zh"], "en"],
  [["de"], "en"],
])("a browser that prefers %j gets %s", (tags, language) => {
  expect(pickLanguage(tags)).toBe(language);
});

test("times and sizes are rounded down", () => {
  expect([0, 9.9, 75.9, 3675].map(formatClock)).toEqual(["0:00", "0:09", "1:15", "1:01:15"]);
  expect([10 * 2 ** 20, 2 ** 20 - 1, 2 ** 31].map(formatBytes)).toEqual([
    "10\u00a0MB",
    "0.9\u00a0MB",
    "2\u00a0GB",
  ]);
});
