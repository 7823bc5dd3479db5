/** How long after a click this device registers a stroke that was made with it. */

import { useLocalStorage } from "@mantine/hooks";
import { BEEP_HZ, type Plan } from "./beat";

export type Way = "tap" | "sound";

const [COUNTED, MEASURED] = [4, 8];
const BEAT_S = 0.75;
/** A stroke this long before a click belongs to it. The rest of the beat is left for wireless headphones. */
const EARLIEST_S = 0.25;
const EVEN_S = 0.04;
const FEWEST_EVEN = 6;

export const CALIBRATION: Plan = {
  clicks: Array.from({ length: COUNTED + MEASURED }, (_, index) => ({
    timeS: (index - COUNTED) * BEAT_S,
    accent: index % COUNTED === 0,
  })),
  endS: MEASURED * BEAT_S,
};

/** In seconds, or null until it is measured. The screen and the microphone each have their own. */
export function useDelay(way: Way) {
  return useLocalStorage<number | null>({
    key: `mused-delay-${way}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
}

const median = (values: ArrayLike<number>) =>
  Float64Array.from(values).sort()[values.length >> 1] ?? 0;

/** From strokes timed from the first measured click. */
export function delayOf(strokesS: number[]): number | "few" | "uneven" {
  const offsets = strokesS.flatMap((timeS) => {
    const beat = Math.floor((timeS + EARLIEST_S) / BEAT_S);
    return beat >= 0 && beat < MEASURED ? [timeS - beat * BEAT_S] : [];
  });
  if (offsets.length < FEWEST_EVEN) return "few";
  const usual = median(offsets);
  const even = offsets.filter((offset) => Math.abs(offset - usual) <= EVEN_S);
  if (even.length < (FEWEST_EVEN / MEASURED) * Math.max(offsets.length, MEASURED)) return "uneven";
  return even.reduce((sum, offset) => sum + offset) / even.length;
}

const RATE_HZ = 8000;
/** A clap stands this far above the room's usual level. */
const CLEAR = 12;

/** In each measured beat, where the loudest sound first reaches half its height. */
export function clapsIn(samples: Float32Array, startS: number, rateHz = RATE_HZ): number[] {
  const levels = samples.map(Math.abs);
  const least = CLEAR * median(levels);
  return Array.from({ length: MEASURED }, (_, beat) => beat * BEAT_S - EARLIEST_S).flatMap(
    (fromS) => {
      const first = Math.round((startS + fromS) * rateHz);
      const own = levels.subarray(first, first + BEAT_S * rateHz);
      const peak = own.reduce((most, level) => Math.max(most, level), 0);
      return peak > least ? [fromS + own.findIndex((level) => level > peak / 2) / rateHz] : [];
    },
  );
}

/** A recording with the click filtered out of it. */
export async function withoutClick(file: File): Promise<Float32Array> {
  const decoder = new OfflineAudioContext(1, 1, RATE_HZ);
  const buffer = await decoder.decodeAudioData(await file.arrayBuffer());
  const context = new OfflineAudioContext(1, buffer.length, RATE_HZ);
  const source = new AudioBufferSourceNode(context, { buffer });
  const notch = () => new BiquadFilterNode(context, { type: "notch", frequency: BEEP_HZ });
  source.connect(notch()).connect(notch()).connect(notch()).connect(context.destination);
  source.start();
  return (await context.startRendering()).getChannelData(0);
}
