import { cuesOf, thicknessOf } from "./course";
import { clicksOf, countInTo } from "./metronome";
import { Run, type Programme } from "./run";
import { DEFAULT_SETTINGS, gainOf, type Settings } from "./settings";
import { Band } from "./sound/band";
import { openOutput, type Output } from "./sound/output";
import { ROUNDING, Timeline, type Playback, type Span } from "./timeline";

const TICK_MS = 40;
/** A shorter loop is a buzz, and one of no length would never let go of the page. */
const SHORTEST_LOOP_S = 0.1;

export interface PlayerState {
  /** "waiting" is after `play` and before `load`. */
  status: "stopped" | "waiting" | "counting" | "playing";
  /** What is being heard, or where `play` will begin: quarter notes from the start of the piece as played. */
  beats: number;
  timeline: Timeline | null;
  settings: Settings;
}

/** Starting one player pauses another, wherever on the page it is. */
const sounding = new Set<Player>();

/** Plays a score. It holds the audio device and a timer only while it plays. */
export class Player {
  state: PlayerState;
  private readonly listeners = new Set<() => void>();
  private programme?: Programme;
  private output?: Output;
  private band?: Band;
  private run?: Run;
  private timer?: ReturnType<typeof setInterval>;

  constructor(settings?: Partial<Settings>) {
    const all = { ...DEFAULT_SETTINGS, ...settings };
    this.state = { status: "stopped", beats: 0, timeline: null, settings: all };
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Changes the music, keeping the place and the settings, and playing on if it was playing. */
  load(playback: Playback): void {
    if (playback === this.state.timeline?.playback || !playback.bars.length) return;
    const timeline = new Timeline(playback);
    const instruments = playback.parts.map((part) => part.instrument);
    this.programme = { cues: cuesOf(timeline), clicks: clicksOf(timeline), instruments };
    this.update({ timeline, beats: Math.min(this.state.beats, timeline.endBeats) });
    this.begin({ countIn: this.state.status === "waiting" });
  }

  /**
   * Call it from a tap or a key press. It may come before `load`, so that music can be fetched on demand.
   * To record along, pass the microphone's `context`, and both are on one clock.
   */
  play({ fromBeats = this.state.beats, context }: PlayOptions = {}): void {
    for (const other of sounding) other.pause();
    sounding.add(this);
    this.output = openOutput(context);
    this.update({ status: "waiting", beats: fromBeats });
    this.begin({ countIn: true });
  }

  pause(): void {
    this.run?.cut();
    this.finish(this.state.beats);
  }

  /** Pauses, and goes back to the start of the chosen bars. */
  stop(): void {
    this.run?.cut();
    this.finish(this.span()?.startBeats ?? 0);
  }

  seek(beats: number): void {
    this.update({ beats });
    this.begin({ countIn: false });
  }

  /** Takes effect within 30 ms, so a conductor's beat can drive `speed`. */
  set(changes: Partial<Settings>): void {
    const before = this.state.settings;
    const settings = { ...before, ...changes };
    const moved =
      settings.bars?.first !== before.bars?.first || settings.bars?.last !== before.bars?.last;
    this.update({ settings });
    if (moved && settings.bars) this.seek(this.span()?.startBeats ?? 0);
    else if (moved || settings.loop !== before.loop) this.begin({ countIn: false });
    else this.run?.change(settings);
    this.setGains();
  }

  /** When a beat is played on the context's clock, at the present speed and on the first lap; null when stopped. */
  clockAt(beats: number): number | null {
    const { timeline } = this.state;
    return this.run && timeline ? this.run.clockAt(timeline.secondsAt(beats)) : null;
  }

  /** What is played: the chosen bars, or everything. */
  span(): Span | undefined {
    const { timeline, settings } = this.state;
    if (!timeline) return;
    const chosen = settings.bars && timeline.spanOf(settings.bars.first, settings.bars.last);
    return chosen ?? { startBeats: 0, endBeats: timeline.endBeats };
  }

  private begin({ countIn }: { countIn: boolean }): void {
    const { output, programme } = this;
    const { timeline, settings, beats } = this.state;
    const span = this.span();
    if (!output || !programme || !timeline || !span) return;
    const within = beats >= span.startBeats && beats < span.endBeats - ROUNDING;
    const fromBeats = within ? beats : span.startBeats;
    const [startS, endS] = [timeline.secondsAt(span.startBeats), timeline.secondsAt(span.endBeats)];
    const loopS = settings.loop && endS - startS >= SHORTEST_LOOP_S ? startS : null;
    const course = { fromS: timeline.secondsAt(fromBeats), endS, loopS };
    const count = countIn && settings.countIn ? countInTo(timeline, fromBeats) : [];
    this.run?.cut();
    this.band ??= new Band(output.context, thicknessOf(programme.cues));
    this.setGains();
    this.run = new Run(this.band, programme, course, count, settings);
    this.timer ??= setInterval(() => this.tick(), TICK_MS);
    this.update({ status: count.length ? "counting" : "playing", beats: fromBeats });
  }

  private tick(): void {
    const { run, output } = this;
    const { timeline, status } = this.state;
    if (!run || !output || !timeline) return;
    run.advance();
    // Wireless headphones are heard a fifth of a second late. Older Safari does not say.
    const heardS = output.context.currentTime - (output.context.outputLatency || 0);
    const courseS = run.courseAt(heardS);
    if (run.course.loopS === null && courseS >= run.course.endS) {
      this.finish(this.span()?.startBeats ?? 0);
    } else if (status === "playing" || courseS >= run.course.fromS) {
      this.update({ status: "playing", beats: timeline.beatsAt(run.placeAt(heardS)) });
    }
  }

  private finish(beats: number): void {
    const { band } = this;
    clearInterval(this.timer);
    this.output?.close(() => band?.disconnect());
    this.timer = this.run = this.band = this.output = undefined;
    sounding.delete(this);
    this.update({ status: "stopped", beats });
  }

  private setGains(): void {
    const { parts } = this.state.settings;
    this.programme?.instruments.forEach((_, part) => this.band?.setGain(part, gainOf(parts, part)));
  }

  private update(changes: Partial<PlayerState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}

interface PlayOptions {
  fromBeats?: number;
  context?: AudioContext;
}
