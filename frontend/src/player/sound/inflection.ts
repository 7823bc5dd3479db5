import type { Instrument, PlayedNote } from "../timeline";

const POINTS_PER_S = 100;
const LONGEST_S = 30;
const VIBRATO_HZ = 5.5;
/** A plain sung note wavers a little once it has settled: enough to sound alive, too little to mislead a learner. */
const SUNG_CENTS = 9;
const VIBRATO_CENTS = 35;
const SETTLING_S = 0.15;
const SWELLING_S = 0.3;

function bendAt(bend: number[][], share: number): number {
  const next = bend.findIndex(([at = 0]) => at > share);
  const [fromAt = 0, from = 0] = bend.at(next === 0 ? 0 : next < 0 ? -1 : next - 1) ?? [];
  if (next <= 0) return from;
  const [toAt = 1, to = 0] = bend[next] ?? [];
  const way = (share - fromAt) / (toAt - fromAt);
  return from + ((to - from) * (1 - Math.cos(Math.PI * way))) / 2;
}

/** Cents from the note's pitch at even steps through its length, or null for a level note. */
export function inflectionOf(
  { bend = [], vibrato }: Pick<PlayedNote, "bend" | "vibrato">,
  instrument: Instrument,
  lengthS: number,
): Float32Array<ArrayBuffer> | null {
  const depth = vibrato ? VIBRATO_CENTS : instrument === "voice" ? SUNG_CENTS : 0;
  if (!depth && !bend.length) return null;
  const steps = Math.ceil(Math.min(lengthS, LONGEST_S) * POINTS_PER_S);
  return Float32Array.from({ length: steps + 1 }, (_, step) => {
    const waveringS = Math.max(0, (step / steps) * lengthS - SETTLING_S);
    const phase = 2 * Math.PI * VIBRATO_HZ * waveringS;
    // Pressing a string can only raise it.
    const wave = instrument === "guzheng" ? 1 - Math.cos(phase) : Math.sin(phase);
    return 100 * bendAt(bend, step / steps) + depth * Math.min(1, waveringS / SWELLING_S) * wave;
  });
}
