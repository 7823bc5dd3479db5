import { openOutput } from "../../player/sound/output";
import { clickWave, RATE_HZ } from "../../player/sound/waves";

/** Loud, since it has to be heard over a finished record. */
const GAIN = { accent: 1, plain: 0.7 };

/** Clicks that are timed by when they are heard. Make one while a tap is being handled. */
export class Clicker {
  private readonly output = openOutput();
  private readonly due = new Set<AudioBufferSourceNode>();
  private readonly buffers = [false, true].map((accent) => {
    const samples = clickWave(accent).map((sample) => sample * (accent ? GAIN.accent : GAIN.plain));
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: RATE_HZ });
    buffer.copyToChannel(samples, 0);
    return buffer;
  });

  /** How long a click takes to reach the speaker, which over Bluetooth is a good part of a beat. */
  get latencyS(): number {
    const { baseLatency, outputLatency = 0 } = this.output.context;
    return baseLatency + outputLatency;
  }

  click(inS: number, accent: boolean): void {
    const { context } = this.output;
    const source = new AudioBufferSourceNode(context, { buffer: this.buffers[Number(accent)] });
    source.connect(context.destination);
    source.start(context.currentTime + Math.max(inS - this.latencyS, 0));
    source.onended = () => this.due.delete(source);
    this.due.add(source);
  }

  cancel(): void {
    this.due.forEach((source) => source.stop());
  }

  close(): void {
    this.cancel();
    this.output.close(() => undefined);
  }
}
