import { expect, test, vi } from "vitest";
import { createPreviewer } from "./previewer";

test("keys typed during a request cause one more, and only its answer is shown", async () => {
  const ask = vi.fn(async (text: string) => text.length);
  const onAnswer = vi.fn();
  const previewer = createPreviewer(ask, onAnswer);
  for (const text of ["1", "1 2", "1 2 3"]) previewer.preview(text);
  await vi.waitFor(() => expect(onAnswer).toHaveBeenCalled());
  expect(ask.mock.calls).toEqual([["1"], ["1 2 3"]]);
  expect(onAnswer.mock.calls).toEqual([[{ text: "1 2 3", result: 5 }]]);
});
