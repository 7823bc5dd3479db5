/** The count-in and the click. They are one pure tone, which the server does not take for a clap. */

import { clicksOf, countInTo, type Click } from "../player/metronome";
import { Timeline, type Playback } from "../player/timeline";

/** The server's `BEEP_HZ`. */
export const BEEP_HZ = 2093;
const BEEP_S = 0.03;
const GAIN = { accent: 0.7, plain: 0.3 };
/** Time to bring the hands into place. */
const LEAD_IN_S = 0.8;
/** With no click to keep to, a student may take this much longer than written. */
const SLOWEST = 1.4;
const TAIL_S = 1;

/** Times count from the start of the first bar, so those of the count-in are negative. */
export interface Plan {
  clicks: Click[];
  endS: number;
}

export function planOf(passage: Playback, speed: number, click: boolean): Plan {
  const timeline = new Timeline(passage);
  const clicks = [...countInTo(timeline, 0), ...(click ? clicksOf(timeline) : [])];
  const lengthS = timeline.secondsAt(timeline.endBeats) / speed;
  return {
    clicks: clicks.map(({ timeS, accent }) => ({ timeS: timeS / speed, accent })),
    endS: lengthS * (click ? 1 : SLOWEST) + TAIL_S,
  };
}

function beepFor({ sampleRate }: BaseAudioContext, gain: number): AudioBuffer {
  const length = Math.round(BEEP_S * sampleRate);
  const buffer = new AudioBuffer({ length, sampleRate });
  const sampleAt = (index: number) =>
    Math.sin((Math.PI * index) / length) ** 2 *
    Math.sin((2 * Math.PI * BEEP_HZ * index) / sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length }, (_, index) => gain * sampleAt(index)),
    0,
  );
  return buffer;
}

/** Sounds a plan. `zeroMs` tells when its time 0 is heard, on the clock of `performance.now()`. */
export function soundPlan(context: AudioContext, { clicks }: Plan) {
  const zeroS = context.currentTime + LEAD_IN_S - (clicks[0]?.timeS ?? 0);
  const [plain, accented] = [beepFor(context, GAIN.plain), beepFor(context, GAIN.accent)];
  const output = new GainNode(context);
  output.connect(context.destination);
  for (const { timeS, accent } of clicks) {
    const source = new AudioBufferSourceNode(context, { buffer: accent ? accented : plain });
    source.connect(output);
    source.start(zeroS + timeS - BEEP_S / 2);
  }
  return {
    zeroMs(): number {
      // Both are 0 until the device has woken.
      const { contextTime, performanceTime } = context.getOutputTimestamp();
      return (performanceTime || performance.now()) + 1000 * (zeroS - (contextTime ?? 0));
    },
    silence: () => output.disconnect(),
  };
}
