import { cuesOf, thicknessOf, type Cue } from "../player/course";
import { Band, type Sound } from "../player/sound/band";
import { openOutput } from "../player/sound/output";
import { ROUNDING, type Timeline } from "../player/timeline";
import type { Beat } from "./plan";

/** With no next beat, a note is let go after this many. */
const PATIENCE_BEATS = 2.3;
/** Under a fermata it is held until the breath runs out. */
const BREATH_S = 10;

/**
 * Sings one beat at a time, at the moment that it is given. The `Player` runs on a clock of its own,
 * so it could only chase a conductor. Make one while a tap is being handled.
 */
export class Choir {
  private readonly output = openOutput();
  private readonly cues: Cue[];
  private readonly band: Band;
  private sounding = new Map<Cue, { sound: Sound; endS: number }>();

  constructor(private readonly timeline: Timeline) {
    this.cues = cuesOf(timeline);
    this.band = new Band(this.output.context, thicknessOf(this.cues));
  }

  /** Notes that reach the end of the beat wait there for the next. */
  sing({ onset_beats: from, beats, length_s, held }: Beat, pace: number): void {
    const nowS = this.band.context.currentTime;
    const lengthS = length_s * pace;
    const clockAt = (place: number) => nowS + (Math.max(place - from, 0) / beats) * lengthS;
    const [to, waitS] = [from + beats - ROUNDING, held ? BREATH_S : PATIENCE_BEATS * lengthS];
    const next: typeof this.sounding = new Map();
    for (const cue of this.cues) {
      const { note, part } = cue;
      const end = note.onset_beats + note.beats;
      if (note.onset_beats >= to || end <= from + ROUNDING) continue;
      const endS = end < to ? clockAt(end) : nowS + waitS;
      const old = this.sounding.get(cue);
      if (old && old.sound.startS <= nowS && old.endS > nowS) {
        this.sounding.delete(cue);
        old.sound.endAt(endS);
        next.set(cue, { sound: old.sound, endS });
      } else {
        const instrument = this.timeline.playback.parts[part]?.instrument ?? "voice";
        const sound = this.band.play(part, instrument, note, clockAt(note.onset_beats), endS);
        next.set(cue, { sound, endS });
      }
    }
    this.hush();
    this.sounding = next;
  }

  hush(): void {
    const nowS = this.band.context.currentTime;
    for (const { sound } of this.sounding.values()) {
      if (sound.startS > nowS) sound.cut();
      else sound.endAt(nowS);
    }
    this.sounding.clear();
  }

  close(): void {
    this.hush();
    this.output.close(() => this.band.disconnect());
  }
}
