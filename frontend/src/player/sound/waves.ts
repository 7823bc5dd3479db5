/** The raw sounds, worked out as numbers. */

import { hzOf } from "../pitch";

export const RATE_HZ = 48_000;
const HIGHEST_PARTIAL_HZ = 9000;
/** A partial that has decayed for this many time constants is 60 dB down. */
const SPENT = 7;
const LONGEST_RING_S = 6;
const MIDDLE_C_HZ = hzOf(60);

type Samples = Float32Array<ArrayBuffer>;

/** A sine wave that dies away. */
interface Mode {
  hz: number;
  amplitude: number;
  decayS: number;
}

interface StringModel {
  partials: number;
  /** The share of its length at which the string is struck, which silences partials with a node there. */
  struckAt: number;
  /** Partials above this are weak: a felt hammer is soft, and a fingerpick hard. */
  brightnessHz: number;
  /** How far stiffness sharpens the upper partials, at middle C. */
  stiffness: number;
  decayS: number;
  /** Each partial is heard twice: at once, and as a slower aftersound of this strength. */
  aftersound: number;
  attackS: number;
  /** The knock of the soundboard. */
  body: Mode[];
}

const STRINGS = {
  piano: {
    partials: 24,
    struckAt: 0.12,
    brightnessHz: 1500,
    stiffness: 2.5e-4,
    decayS: 0.55,
    aftersound: 0.4,
    attackS: 0.004,
    body: [{ hz: 110, amplitude: 0.06, decayS: 0.02 }],
  },
  guzheng: {
    partials: 30,
    struckAt: 0.14,
    brightnessHz: 4500,
    stiffness: 4e-5,
    decayS: 0.4,
    aftersound: 0.25,
    attackS: 0.0015,
    body: [
      { hz: 190, amplitude: 0.08, decayS: 0.025 },
      { hz: 2900, amplitude: 0.08, decayS: 0.003 },
    ],
  },
} satisfies Record<string, StringModel>;

export type Stringed = keyof typeof STRINGS;

function modesOf(model: StringModel, hz: number): Mode[] {
  const stiffness = model.stiffness * Math.max(0.5, hz / MIDDLE_C_HZ);
  const modes = [...model.body];
  for (let n = 1; n <= model.partials; n++) {
    const partialHz = n * hz * Math.sqrt((1 + stiffness * n * n) / (1 + stiffness));
    if (n > 1 && partialHz > HIGHEST_PARTIAL_HZ) break;
    const amplitude =
      Math.sin(Math.PI * n * model.struckAt) /
      n ** 1.2 /
      (1 + (partialHz / model.brightnessHz) ** 2);
    const decayS = (model.decayS * Math.sqrt(MIDDLE_C_HZ / hz)) / (0.85 + partialHz / 1800);
    // The aftersound is a hair out of tune, and the slow beating makes the note live.
    const after = { hz: partialHz * 1.0005, amplitude: amplitude * model.aftersound };
    modes.push({ hz: partialHz, amplitude, decayS }, { ...after, decayS: 4 * decayS });
  }
  return modes;
}

/** One note on a string, from the stroke until it has died away, with a peak of 1. */
export function stringWave(instrument: Stringed, pitch: number): Samples {
  const model = STRINGS[instrument];
  const modes = modesOf(model, hzOf(pitch));
  const lengthS = Math.min(LONGEST_RING_S, SPENT * Math.max(...modes.map((mode) => mode.decayS)));
  const samples = new Float32Array(Math.round(lengthS * RATE_HZ));
  for (const { hz, amplitude, decayS } of modes) {
    // Each sample of a decaying sine follows from the two before it, far quicker than by Math.sin.
    const turn = (2 * Math.PI * hz) / RATE_HZ;
    const loss = Math.exp(-1 / (decayS * RATE_HZ));
    const [a, b] = [2 * loss * Math.cos(turn), loss * loss];
    const end = Math.min(samples.length, SPENT * decayS * RATE_HZ);
    for (let i = 1, before = 0, now = amplitude * Math.sin(turn); i < end; i++) {
      (samples[i] as number) += now;
      const next = a * now - b * before;
      before = now;
      now = next;
    }
  }
  return shaped(samples, model.attackS, lengthS / 4);
}

/** Fades in and out, and scales to a peak of 1. */
function shaped(samples: Samples, attackS: number, fadeS: number): Samples {
  const [attack, fade] = [attackS * RATE_HZ, fadeS * RATE_HZ];
  let peak = 0;
  for (let i = 0; i < samples.length; i++) {
    (samples[i] as number) *= Math.min(1, i / attack, (samples.length - 1 - i) / fade);
    peak = Math.max(peak, Math.abs(samples[i] as number));
  }
  for (let i = 0; i < samples.length; i++) (samples[i] as number) /= peak;
  return samples;
}

/** A soft "aw": the centre, width and strength of each resonance of the mouth. */
const FORMANTS = [
  [550, 220, 1],
  [950, 200, 0.55],
  [2700, 350, 0.22],
] as const;

/** The strength of each harmonic of a sung note, from the silent 0th. */
export function sungHarmonics(pitch: number): number[] {
  const hz = hzOf(pitch);
  const length = 1 + Math.max(1, Math.min(48, Math.floor(4500 / hz)));
  return Array.from({ length }, (_, n) => {
    const resonance = FORMANTS.reduce(
      (sum, [centre, width, strength]) => sum + strength / (1 + ((n * hz - centre) / width) ** 2),
      n === 1 ? 0.6 : 0.02,
    );
    return n && resonance / n;
  });
}

/** White noise that is the same every time. */
function noise(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) | 0) / 2 ** 31;
}

/** Noise that dies away, as dull as `smoothing` makes it (from 0 to 1) at each moment. */
function burst(seed: number, lengthS: number, smoothing: (share: number) => number): Samples {
  const next = noise(seed);
  const samples = new Float32Array(Math.round(lengthS * RATE_HZ));
  for (let i = 0, smooth = 0; i < samples.length; i++) {
    const share = i / samples.length;
    smooth += (1 - smoothing(share)) * (next() - smooth);
    samples[i] = smooth * Math.exp(-SPENT * share);
  }
  return samples;
}

/** Too short and too noisy to have a pitch, so that a microphone never takes it for a sung note. */
export function clickWave(accent: boolean): Samples {
  return shaped(
    burst(7, 0.025, () => (accent ? 0.3 : 0.75)),
    0.0002,
    0.005,
  );
}

/** An unpitched note. It is duller and longer than the click, so that the two can be told apart. */
export function knockWave(): Samples {
  return shaped(
    burst(3, 0.25, () => 0.9),
    0.0005,
    0.02,
  );
}

/** One ear's echo of a small hall, whose walls swallow the high notes first. */
export function roomWave(ear: number): Samples {
  return shaped(
    burst(ear + 1, 1.3, (share) => 0.6 + 0.35 * share),
    0.02,
    0.1,
  );
}
