import type { Beat } from "./plan";

/** The places before the first beat. The cut-off's place is the number of beats. */
export const [SILENT, PREPARED] = [-2, -1];

/** A tap within this share of a beat is a bounce of the finger. */
const BOUNCE = 0.35;
/** A preparatory beat that is this many beats old has been given up, and the next tap is another. */
const STALE_BEATS = 3;
/** A gap this near to two beats is a tap that the screen missed, not a pause. */
const MISSED = [0.9, 1.12] as const;
/** How much of a beat's error is taken for a new tempo, and the largest error that is believed. */
const [FOLLOWING, FARTHEST] = [0.7, 1.6];

/** Where a choir would take its conductor to be. It goes on only when it is given a beat. */
export class Follower {
  place = SILENT;
  /** How much longer the conductor's beats are than the written ones. */
  pace = 1;
  private lastS = 0;
  private skipped = false;

  constructor(private readonly beats: Beat[]) {}

  /** False for a tap that is no beat. */
  follow(timeS: number): boolean {
    const gapS = timeS - this.lastS;
    const beat = this.beats[Math.max(this.place, 0)];
    if (!beat) return false;
    const ratio = gapS / (this.place < 0 ? beat.pulse_s : beat.length_s * this.pace);
    if (this.place === SILENT || (this.place === PREPARED && ratio > STALE_BEATS)) {
      this.place = PREPARED;
    } else if (ratio < BOUNCE) {
      return false;
    } else if (this.place === PREPARED) {
      [this.place, this.pace] = [0, ratio];
    } else if (beat.held) {
      this.place = this.afterHold(gapS);
    } else {
      this.skipped = !this.skipped && this.isOneMissed(gapS);
      if (!this.skipped)
        this.pace *= Math.min(Math.max(ratio, 1 / FARTHEST), FARTHEST) ** FOLLOWING;
      this.place += this.skipped ? 2 : 1;
    }
    this.lastS = timeS;
    return true;
  }

  /** The beats under a fermata may be beaten or not. */
  private afterHold(gapS: number): number {
    let [release, writtenS] = [this.place, 0];
    for (let beat; (beat = this.beats[release])?.held; release++) writtenS += beat.length_s;
    return gapS > MISSED[0] * writtenS * this.pace ? release : this.place + 1;
  }

  private isOneMissed(gapS: number): boolean {
    const [before, beat, next] = [-1, 0, 1].map((step) => this.beats[this.place + step]);
    if (!beat || !next || next.held || before?.pulse_s !== next.pulse_s) return false;
    const ratio = gapS / ((beat.length_s + next.length_s) * this.pace);
    return ratio > MISSED[0] && ratio < MISSED[1];
  }
}
