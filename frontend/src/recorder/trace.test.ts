import { expect, test } from "vitest";
import { centreOf, EMPTY_TRACE, extend, inOctaveOf, levelOf, meterShare, TRACE_S } from "./trace";

/** A trace of stretches, each [seconds, peak in dB, pitch], read thirty times a second. */
function hear(...stretches: [number, number, number | null][]) {
  return stretches
    .flatMap(([seconds, peakDb, pitch]) =>
      Array.from({ length: 30 * seconds }, () => ({ peakDb, pitch })),
    )
    .reduce(
      (trace, reading, index) => extend(trace, { ...reading, timeS: index / 30 }),
      EMPTY_TRACE,
    );
}

test("the level is judged quiet, good or loud", () => {
  expect([-Infinity, -55, -20, 0].map((peakDb) => levelOf(hear([1, peakDb, null])))).toEqual([
    "quiet",
    "quiet",
    "good",
    "loud",
  ]);
});

test("a breath empties the meter but does not change the verdict", () => {
  const trace = hear([2, -20, 60], [1, -Infinity, null]);
  expect([levelOf(trace), meterShare(trace)]).toEqual(["good", 0]);
});

test("the view settles on a bass at once, and ignores an octave slip", () => {
  expect(centreOf(hear([1, -20, 43], [0.2, -20, 55]))).toBe(43);
});

test("the view follows a voice that moves, and old readings are dropped", () => {
  const trace = hear([2, -20, 50], [10, -20, 70]);
  expect(centreOf(trace)).toBeCloseTo(70, 1);
  expect(trace.readings.length).toBeLessThanOrEqual(30 * TRACE_S + 1);
});

test("a low voice is drawn in the written octave, with its mistakes kept", () => {
  const written = [60, 67].map((pitch, onset_s) => ({ pitch, onset_s, duration_s: 1 }));
  const sung = [48, null, 55, 55, 43].map((pitch, at) => ({ pitch, timeS: at / 2, peakDb: -20 }));
  expect(inOctaveOf(written, sung).map(({ pitch }) => pitch)).toEqual([60, null, 67, 67, 55]);
});
