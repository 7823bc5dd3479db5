import { dueIn, heldAt, placeOf, type Course, type Cue } from "./course";
import type { Click } from "./metronome";
import type { Settings } from "./settings";
import { stringFor, type Band, type Sound } from "./sound/band";
import type { Instrument } from "./timeline";

/** Sounds are handed to the audio clock this far ahead, which outlasts a hidden tab's one-second timers. */
const LOOKAHEAD_S = 2;
/** Time to hand over the first notes, and for the audio device to wake. */
const LEAD_IN_S = 0.12;
/** What begins this soon is as good as begun, and a change leaves it alone. */
const COMMITTED_S = 0.03;

export interface Programme {
  cues: Cue[];
  clicks: Click[];
  instruments: Instrument[];
}

/** One unbroken stretch of playing, which keeps the band supplied and knows its clock. */
export class Run {
  private anchor: { clockS: number; courseS: number };
  /** Everything before this point of the course has been handed over. */
  private reachedS: number;
  private sounds: { sound: Sound; endS?: number }[] = [];
  private readonly opening: Cue[];

  constructor(
    private readonly band: Band,
    private readonly programme: Programme,
    readonly course: Course,
    private readonly countIn: Click[],
    private settings: Settings,
  ) {
    this.opening = heldAt(programme.cues, course.fromS);
    this.reachedS = countIn[0]?.timeS ?? course.fromS;
    // Working out a string takes time, which must be spent before the clock is read.
    for (const [cue] of this.cuesIn(course.fromS, course.fromS + LOOKAHEAD_S * settings.speed)) {
      const instrument = this.instrumentOf(cue);
      if (instrument !== "voice") stringFor(instrument, cue.note.pitch + settings.transposition);
    }
    this.anchor = { clockS: band.context.currentTime + LEAD_IN_S, courseS: this.reachedS };
    this.advance();
  }

  clockAt(courseS: number): number {
    return this.anchor.clockS + (courseS - this.anchor.courseS) / this.settings.speed;
  }

  courseAt(clockS: number): number {
    return this.anchor.courseS + (clockS - this.anchor.clockS) * this.settings.speed;
  }

  placeAt(clockS: number): number {
    return placeOf(this.course, this.courseAt(clockS));
  }

  /** Hands over what has come within reach. What a stalled page has missed is dropped, not played in a heap. */
  advance(): void {
    const { band, course, settings } = this;
    const nowS = band.context.currentTime;
    const fromS = Math.max(this.reachedS, this.courseAt(nowS - COMMITTED_S));
    const toS = (this.reachedS = Math.max(fromS, this.courseAt(nowS + LOOKAHEAD_S)));
    this.sounds = this.sounds.filter(({ sound }) => sound.silentS > nowS);

    const counting = { fromS: -Infinity, endS: course.fromS, loopS: null };
    const clicks = [
      ...dueIn(this.countIn, counting, fromS, toS),
      ...dueIn(settings.metronome ? this.programme.clicks : [], course, fromS, toS),
    ];
    for (const [{ accent, timeS }, shiftS] of clicks) {
      this.sounds.push({ sound: band.click(accent, this.clockAt(timeS + shiftS)) });
    }
    for (const [cue, shiftS] of this.cuesIn(fromS, toS)) {
      const note = { ...cue.note, pitch: cue.note.pitch + settings.transposition };
      const endS = Math.min(cue.endS, course.endS) + shiftS;
      const times = [this.clockAt(cue.timeS + shiftS), this.clockAt(endS)] as const;
      this.sounds.push({
        sound: band.play(cue.part, this.instrumentOf(cue), note, ...times),
        endS,
      });
    }
  }

  /** Goes on without a break: notes that are sounding keep sounding, and the rest are handed over again. */
  change(settings: Settings): void {
    const clockS = Math.max(this.anchor.clockS, this.band.context.currentTime + COMMITTED_S);
    this.anchor = { clockS, courseS: this.courseAt(clockS) };
    this.reachedS = this.anchor.courseS;
    this.settings = settings;
    this.sounds = this.sounds.filter(({ sound, endS }) => {
      const begun = sound.startS < clockS;
      if (!begun) sound.cut();
      else if (endS !== undefined && endS > this.reachedS) sound.endAt(this.clockAt(endS));
      return begun;
    });
    this.advance();
  }

  cut(): void {
    for (const { sound } of this.sounds) sound.cut();
  }

  private cuesIn(fromS: number, toS: number) {
    return [
      ...dueIn(this.opening, { ...this.course, loopS: null }, fromS, toS),
      ...dueIn(this.programme.cues, this.course, fromS, toS),
    ];
  }

  private instrumentOf({ part }: Cue): Instrument {
    return this.settings.parts[part]?.instrument ?? this.programme.instruments[part] ?? "piano";
  }
}
