import { hzOf } from "../pitch";
import type { Instrument, PlayedNote } from "../timeline";
import { inflectionOf } from "./inflection";
import {
  clickWave,
  knockWave,
  RATE_HZ,
  roomWave,
  stringWave,
  sungHarmonics,
  type Stringed,
} from "./waves";

/** Levels that make the three about as loud as each other, and the time constants of a note's start and end. */
const TOUCH = {
  voice: { gain: 0.27, attackS: 0.018, releaseS: 0.03 },
  piano: { gain: 0.6, attackS: 0, releaseS: 0.06 },
  guzheng: { gain: 0.68, attackS: 0, releaseS: 0.35 },
} satisfies Record<Instrument, object>;
/** The quickest ending that makes no click. */
const DAMPING_S = 0.012;
const DAMPED_RELEASE_S = 0.04;
/** After this many time constants a released note is silent. */
const SILENT = 8;
const CLICK_GAIN = { accent: 0.55, plain: 0.35 };
const ROOM_GAIN = 0.35;
/** One string is worked out for every few semitones, and retuned for its neighbours. */
const SEMITONES_PER_STRING = 3;
const STRING_RANGE = [21, 108] as const;
/** The limiter leaves alone what is under its knee, and takes input up to its reach. */
const LIMITER = { knee: 0.7, reach: 4, points: 4097 };

/** Slow to work out, and few enough to keep. A buffer belongs to no context. */
const strings = new Map<string, AudioBuffer>();

function bufferOf(channels: Float32Array<ArrayBuffer>[], sampleRate = RATE_HZ): AudioBuffer {
  const length = channels[0]?.length ?? 0;
  const buffer = new AudioBuffer({ length, numberOfChannels: channels.length, sampleRate });
  channels.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
  return buffer;
}

/** The nearest string, and the rate that brings it to the pitch. */
export function stringFor(instrument: Stringed, pitch: number) {
  const playable = Math.min(Math.max(pitch, STRING_RANGE[0]), STRING_RANGE[1]);
  const nearest = Math.round(playable / SEMITONES_PER_STRING) * SEMITONES_PER_STRING;
  const name = `${instrument} ${nearest}`;
  const buffer = strings.get(name) ?? bufferOf([stringWave(instrument, nearest)]);
  strings.set(name, buffer);
  return { buffer, playbackRate: hzOf(pitch) / hzOf(nearest) };
}

function limiterCurve(): Float32Array<ArrayBuffer> {
  const { knee, reach, points } = LIMITER;
  const room = 0.98 - knee;
  return Float32Array.from({ length: points }, (_, index) => {
    const input = reach * ((2 * index) / (points - 1) - 1);
    const over = Math.abs(input) - knee;
    return over <= 0 ? input : Math.sign(input) * (knee + room * Math.tanh(over / room));
  });
}

/** A sound that has been handed to the audio clock, and that frees its nodes when it ends. */
export class Sound {
  private endS = Infinity;
  private readonly damper: GainNode;

  constructor(
    private readonly source: AudioScheduledSourceNode,
    output: AudioNode,
    readonly startS: number,
    private readonly touch: { gain: number; attackS: number; releaseS: number },
  ) {
    const { gain, attackS } = touch;
    this.damper = new GainNode(source.context, { gain: attackS ? 0 : gain });
    if (attackS) this.damper.gain.setTargetAtTime(gain, startS, attackS);
    source.connect(this.damper).connect(output);
    source.onended = () => this.damper.disconnect();
    source.start(startS);
  }

  get silentS(): number {
    return this.endS + SILENT * this.touch.releaseS;
  }

  /** May be called again, as when the tempo changes, until the note has been let go. */
  endAt(endS: number): void {
    const nowS = this.source.context.currentTime;
    if (this.endS <= nowS) return;
    if (this.endS < Infinity) this.damper.gain.cancelScheduledValues(this.endS);
    this.endS = Math.max(endS, nowS, this.startS + DAMPING_S);
    this.damper.gain.setTargetAtTime(0, this.endS, this.touch.releaseS);
    this.source.stop(this.silentS);
  }

  /** Silences it at once. A sound that has not begun never does. */
  cut(): void {
    const nowS = this.source.context.currentTime;
    this.damper.gain.cancelScheduledValues(nowS);
    this.damper.gain.setTargetAtTime(0, nowS, DAMPING_S);
    this.source.stop(this.startS > nowS ? nowS : nowS + SILENT * DAMPING_S);
  }
}

/** The instruments, a fader for each part, and the room. Times are on the context's clock. */
export class Band {
  private readonly faders = new Map<number, GainNode>();
  private readonly vowels = new Map<number, PeriodicWave>();
  private readonly clicks = [false, true].map((accent) => bufferOf([clickWave(accent)]));
  private readonly knock = bufferOf([knockWave()]);
  private readonly music: GainNode;
  private readonly mix: GainNode;
  private readonly limiter: WaveShaperNode;

  /** `thickness` is the most notes that will sound at once, for which room is left. */
  constructor(
    readonly context: BaseAudioContext,
    thickness: number,
  ) {
    this.music = new GainNode(context, { gain: Math.min(thickness, 12) ** -0.55 });
    this.mix = new GainNode(context, { gain: 1 / LIMITER.reach });
    // A compressor would do, but it delays the sound, and a recording is timed against this clock.
    this.limiter = new WaveShaperNode(context, { curve: limiterCurve() });
    const buffer = bufferOf([0, 1].map(roomWave), context.sampleRate);
    this.music
      .connect(new GainNode(context, { gain: ROOM_GAIN }))
      .connect(new ConvolverNode(context, { buffer }))
      .connect(this.mix);
    this.music.connect(this.mix).connect(this.limiter).connect(context.destination);
  }

  setGain(part: number, gain: number): void {
    const fader = this.faders.get(part);
    if (fader) {
      fader.gain.setTargetAtTime(gain, this.context.currentTime, DAMPING_S);
    } else {
      const added = new GainNode(this.context, { gain });
      added.connect(this.music);
      this.faders.set(part, added);
    }
  }

  play(part: number, instrument: Instrument, note: PlayedNote, startS: number, endS: number) {
    const output = this.faders.get(part) ?? this.music;
    const level = note.loudness ** 1.5;
    if (note.unpitched) return this.strike(this.knock, output, level, startS);
    const source =
      instrument === "voice"
        ? this.singer(note.pitch)
        : new AudioBufferSourceNode(this.context, stringFor(instrument, note.pitch));
    const lengthS = Math.max(endS - startS, DAMPING_S);
    const inflection = inflectionOf(note, instrument, lengthS);
    if (inflection) source.detune.setValueCurveAtTime(inflection, startS, lengthS);
    const { gain, attackS, releaseS } = TOUCH[instrument];
    const sound = new Sound(source, output, startS, {
      gain: gain * level,
      attackS,
      releaseS: note.damped ? Math.min(releaseS, DAMPED_RELEASE_S) : releaseS,
    });
    // A singer closes each note just before the next, or a repeated pitch would be one long note.
    sound.endAt(instrument === "voice" ? endS - Math.min(releaseS, lengthS / 4) : endS);
    return sound;
  }

  click(accent: boolean, startS: number): Sound {
    const buffer = this.clicks[Number(accent)] as AudioBuffer;
    return this.strike(buffer, this.mix, accent ? CLICK_GAIN.accent : CLICK_GAIN.plain, startS);
  }

  disconnect(): void {
    this.limiter.disconnect();
  }

  private strike(buffer: AudioBuffer, output: AudioNode, gain: number, startS: number): Sound {
    const source = new AudioBufferSourceNode(this.context, { buffer });
    const sound = new Sound(source, output, startS, { gain, attackS: 0, releaseS: DAMPING_S });
    sound.endAt(startS + buffer.duration);
    return sound;
  }

  private singer(pitch: number): OscillatorNode {
    const nearest = Math.round(pitch);
    const periodicWave =
      this.vowels.get(nearest) ?? new PeriodicWave(this.context, { imag: sungHarmonics(nearest) });
    this.vowels.set(nearest, periodicWave);
    return new OscillatorNode(this.context, { periodicWave, frequency: hzOf(pitch) });
  }
}
