import type { Instrument, PlayedNote } from "../timeline";

const POINTS_PER_S = 100;
const LONGEST_S = 30;
const VIBRATO_HZ = 5.5;
/** A plain sung note wavers a little once it has settled: enough to sound alive, too little to mislead a learner. */
const SUNG_CENTS = 9;
const VIBRATO_CENTS = 35;
const SETTLING_S = 0.15;
const SWELLING_S = 0.3;

function bendAt(bend: NonNullable<PlayedNote["bend"]>, share: number): number {
  const from = bend.findLast((point) => point.share <= share);
  const to = bend.find((point) => point.share > share);
  if (!from || !to) return (from ?? to)?.semitones ?? 0;
  const way = (1 - Math.cos((Math.PI * (share - from.share)) / (to.share - from.share))) / 2;
  return from.semitones + way * (to.semitones - from.semitones);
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
