import { afterEach, expect, test, vi } from "vitest";
import { stopAfter } from "./ending";

afterEach(() => void vi.useRealTimers());

test.each([
  ["a second after a passage that ended early", 4, 11],
  ["only when a slow singer has finished", 13, 14.2],
  ["in the end, though the sound goes on", 99, 16],
])("recording stops %s", (_, singsS, stopsS) => {
  vi.useFakeTimers();
  const startedMs = performance.now();
  const nowS = () => (performance.now() - startedMs) / 1000;
  const stops: number[] = [];
  const read = () => ({ peakDb: -20, pitch: nowS() <= singsS ? 60 : null });
  stopAfter(10, { read }, () => stops.push(nowS()));
  vi.advanceTimersByTime(60_000);
  expect(stops).toEqual([expect.closeTo(stopsS, 0)]);
});
