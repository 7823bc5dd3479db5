/** A stroke must fall this far to be a beat, as a share of the pad's height. Less is a tremble. */
const FALL = 0.1;
const REBOUND = 0.02;
/** A hand that stays down this long has stopped on the beat, as it does at a fermata. */
export const DWELL_S = 0.12;

/** Finds each ictus in a drawn stroke: the moment at which a fall ends. Heights grow downwards, from 0 to 1. */
export class Baton {
  private top: number;
  private bottom?: { y: number; timeS: number };

  constructor(y: number) {
    this.top = y;
  }

  /** The time of the ictus that this movement shows, if it shows one. */
  move(y: number, timeS: number): number | undefined {
    const { bottom } = this;
    if (bottom && y < bottom.y - REBOUND) return this.stop();
    if (bottom ? y > bottom.y : y - this.top >= FALL) this.bottom = { y, timeS };
    this.top = Math.min(this.top, y);
  }

  /** The hand has lifted, or come to rest. */
  stop(): number | undefined {
    const { bottom } = this;
    [this.top, this.bottom] = [bottom?.y ?? this.top, undefined];
    return bottom?.timeS;
  }
}
