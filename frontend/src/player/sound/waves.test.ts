import { PitchDetector } from "pitchy";
import { expect, test } from "vitest";
import { pitchOf } from "../pitch";
import { inflectionOf } from "./inflection";
import { clickWave, RATE_HZ, stringWave } from "./waves";

const WINDOW = 4096;
const findPitch = (samples, from) =>
  PitchDetector.forFloat32Array(WINDOW).findPitch(samples.slice(from, from + WINDOW), RATE_HZ);

test.each(["piano", "guzheng"])(
  "a %s string is in tune, and starts and ends in silence",
  (name) => {
    for (const pitch of [45, 60, 84]) {
      const samples = stringWave(name, pitch);
      expect(Math.abs(pitchOf(findPitch(samples, RATE_HZ / 5)[0]) - pitch)).toBeLessThan(0.05);
      expect([samples[0], samples.at(-1)].map(Math.abs)).toEqual([0, 0]);
    }
  },
);

test.each([true, false])("the click has no pitch for a microphone to find", (accent) => {
  const samples = new Float32Array(WINDOW);
  samples.set(clickWave(accent));
  expect(findPitch(samples, 0)[1]).toBeLessThan(0.5);
});

test("a slide holds, glides and stays", () => {
  const bend = [
    { share: 0.25, semitones: 0 },
    { share: 0.75, semitones: 3 },
  ];
  const cents = inflectionOf({ bend }, "guzheng", 1);
  expect([0, 25, 50, 75, 100].map((step) => Math.round(cents[step]))).toEqual([
    0, 0, 150, 300, 300,
  ]);
});

test("a guzheng's vibrato stays above its string, and a voice's is centred", () => {
  const range = (cents) => [Math.min(...cents), Math.max(...cents)].map(Math.round);
  expect(range(inflectionOf({ vibrato: true }, "guzheng", 2))).toEqual([0, 70]);
  expect(range(inflectionOf({ vibrato: true }, "voice", 2))).toEqual([-35, 35]);
  expect(inflectionOf({}, "piano", 2)).toBeNull();
});
