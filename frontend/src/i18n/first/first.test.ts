import { expect, test } from "vitest";
import { translation as all } from "../en";
import { translation as en } from "./en";
import { translation as zh } from "./zh";

const FIRST_PAGES = ["/src/main.tsx", "/src/homework/ListPage.tsx", "/src/humming/HumPage.tsx"];
const SOURCES = import.meta.glob<string>("/src/**/*.{ts,tsx}", {
  eager: true,
  query: "?raw",
  import: "default",
});

/** These files, and all that is downloaded with them. */
function withImports(paths: string[]): string[] {
  const found = new Set(paths);
  for (const path of found) {
    for (const [, name = ""] of SOURCES[path]?.matchAll(/^(?!import type).* from "(\..*)";/gm) ??
      []) {
      const stem = new URL(name, `file://${path}`).pathname;
      found.add(`${stem}.ts`).add(`${stem}.tsx`);
    }
  }
  return [...found];
}

test("the first pages come with the strings of every feature that they name, and no others", () => {
  const source = withImports(FIRST_PAGES)
    .map((path) => SOURCES[path])
    .join();
  const named = Object.keys(all).filter((feature) => new RegExp(`["\`]${feature}\\.`).test(source));
  expect(Object.keys(en).sort()).toEqual(named.sort());
  expect(Object.keys(zh).sort()).toEqual(named);
});
