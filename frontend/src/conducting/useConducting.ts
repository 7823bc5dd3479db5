import { useEffect, useState } from "react";
import type { Timeline } from "../player/timeline";
import { Choir } from "./Choir";
import { Follower, PREPARED, SILENT } from "./Follower";
import type { Plan } from "./plan";

type Gestures = { beats_s: number[]; cues: { time_s: number; part: number }[] };

/** One try at the passage: what the conductor does is both written down and sung. */
class Attempt {
  readonly gestures: Gestures = { beats_s: [], cues: [] };
  readonly follower: Follower;
  readonly choir: Choir;
  private preparedS = 0;

  constructor(
    private readonly plan: Plan,
    timeline: Timeline,
  ) {
    this.follower = new Follower(plan.beats);
    this.choir = new Choir(timeline);
  }

  beat(timeS: number): void {
    const { follower, gestures } = this;
    if (follower.place === this.plan.beats.length) return;
    const isBeat = follower.follow(timeS);
    if (isBeat && follower.place === PREPARED) {
      [this.preparedS, gestures.beats_s, gestures.cues] = [timeS, [], []];
    }
    gestures.beats_s.push(this.since(timeS));
    if (!isBeat) return;
    const beat = this.plan.beats[follower.place];
    if (beat) this.choir.sing(beat, follower.pace);
    else this.choir.hush();
  }

  cue(part: number, timeS: number): void {
    if (this.follower.place > SILENT) this.gestures.cues.push({ time_s: this.since(timeS), part });
  }

  private since(timeS: number): number {
    return Math.max(0, Math.round(1000 * (timeS - this.preparedS)) / 1000);
  }
}

/** Lets the last chord die away, and a stray tap fall on the pad rather than on the next page. */
const ENDING_MS = 700;

export function useConducting(plan: Plan, timeline: Timeline, onEnd: (take: Gestures) => void) {
  const [attempt, setAttempt] = useState<Attempt>();
  const [place, setPlace] = useState(SILENT);
  const hasEnded = place === plan.beats.length;
  useEffect(() => () => attempt?.choir.close(), [attempt]);
  useEffect(() => {
    if (!attempt || !hasEnded) return;
    const timer = setTimeout(() => onEnd(attempt.gestures), ENDING_MS);
    return () => clearTimeout(timer);
  }, [attempt, hasEnded, onEnd]);

  return {
    place,
    isBegun: !!attempt,
    begin() {
      setAttempt(new Attempt(plan, timeline));
      setPlace(SILENT);
    },
    beat(timeS: number) {
      attempt?.beat(timeS);
      setPlace(attempt?.follower.place ?? SILENT);
    },
    cue: (part: number, timeS: number) => attempt?.cue(part, timeS),
    finish: () => setPlace(plan.beats.length),
  };
}
