const STEP = 2;

/** How far a row's drawing reaches from its baseline at each x, so that the next sign can be put clear of it. */
export class Skyline {
  private readonly heights: number[];

  constructor(
    readonly width: number,
    public highest: number,
  ) {
    this.heights = new Array<number>(Math.ceil(width / STEP) + 1).fill(highest);
  }

  over(from: number, to: number): number {
    let height = 0;
    for (let at = this.index(from), last = this.index(to); at <= last; at++)
      height = Math.max(height, this.heights[at] ?? 0);
    return height;
  }

  raise(from: number, to: number, height: number) {
    for (let at = this.index(from), last = this.index(to); at <= last; at++)
      this.heights[at] = Math.max(height, this.heights[at] ?? 0);
    this.highest = Math.max(this.highest, height);
  }

  /** Makes room for a box on top of what is there, and gives the height of its near edge. */
  stack(from: number, to: number, height: number, gap = 3): number {
    const edge = this.over(from, to) + gap;
    this.raise(from, to, edge + height);
    return edge;
  }

  /** The middle of a box of this width that is as near to `x` as the page allows. */
  within(x: number, width: number): number {
    return Math.max(width / 2, Math.min(x, this.width - width / 2));
  }

  private index(x: number): number {
    return Math.max(0, Math.min(this.heights.length - 1, Math.round(x / STEP)));
  }
}
