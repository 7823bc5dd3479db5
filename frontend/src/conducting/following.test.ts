import { expect, test } from "vitest";
import { Baton } from "./Baton";
import { Follower } from "./Follower";
import { ictusOf } from "./patterns";

const BEAT = { beats: 1, bar: 1, count: 1, pattern: 4, pulse_s: 1, length_s: 1 };

function placesAt(taps: number[], held: number[] = []): number[] {
  const beats = Array.from({ length: 8 }, (_, index) => ({
    ...BEAT,
    onset_beats: index,
    held: held.includes(index),
  }));
  const follower = new Follower(beats);
  return taps.map((timeS) => (follower.follow(timeS) ? follower.place : NaN));
}

test("the choir passes over a bounce, steps over a missed tap and waits through a pause", () => {
  expect(placesAt([0, 1, 1.05, 2, 4, 5, 9, 10])).toEqual([-1, 0, NaN, 1, 3, 4, 5, 6]);
});

test("a preparatory beat that leads nowhere is given again", () => {
  expect(placesAt([0, 9, 10])).toEqual([-1, -1, 0]);
});

test("a long fermata may be beaten through or held from its start", () => {
  expect(placesAt([0, 1, 2, 3, 7], [1, 2])).toEqual([-1, 0, 1, 2, 3]);
  expect(placesAt([0, 1, 2, 7], [1, 2])).toEqual([-1, 0, 1, 3]);
});

test("each ictus is found at the bottom of its stroke, through a trembling hand", () => {
  const heightAt = (frame: number) =>
    0.8 - 0.4 * Math.abs(Math.sin((Math.PI * frame) / 30)) + 0.004 * (-1) ** frame;
  const baton = new Baton(heightAt(15));
  const frames = Array.from({ length: 90 }, (_, index) => index + 16);
  expect(frames.flatMap((frame) => baton.move(heightAt(frame), frame / 60) ?? [])).toEqual([
    0.5, 1, 1.5,
  ]);
});

test("the patterns go down, in, out and up", () => {
  const sides = (pattern: number) =>
    Array.from({ length: pattern }, (_, index) => Math.sign(ictusOf(index + 1, pattern).x - 80));
  expect([2, 3, 4, 6].map(sides)).toEqual([
    [0, 1],
    [0, 1, 1],
    [0, -1, 1, 1],
    [0, -1, -1, 1, 1, 1],
  ]);
});
