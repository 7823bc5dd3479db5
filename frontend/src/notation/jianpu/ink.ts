/** A drawing gathered into a few long paths and runs of text, which a browser handles far faster than many shapes. */

export const WORDS_FONT =
  '"Helvetica Neue", Arial, "Liberation Sans", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

export type Face = "words" | "bold" | "italic" | "dynamic";

export interface Words {
  text: string;
  /** Of the middle. */
  x: number;
  y: number;
  size: number;
  face: Face;
}

/** The width of a text in `WORDS_FONT` at size 1. */
export type Measure = (text: string) => number;

/** Outlines in absolute coordinate pairs, standing on the origin and centred on it. */
export interface Shape {
  width: number;
  height: number;
  line?: string;
  fill?: string;
  words?: Words;
}

export const rounded = (value: number) => Math.round(value * 10) / 10;

const pair = (x: number, y: number) => `${rounded(x)} ${rounded(y)}`;

const spelt = (pieces: (() => string)[]) => pieces.map((piece) => piece()).join("");

/** Paths are spelt out only when they are shown, since most systems of a long piece are off the screen. */
export class Ink {
  readonly words: Words[] = [];
  /** By font size. */
  readonly digits = new Map<number, { character: string; x: number; y: number }[]>();
  private readonly stroked: (() => string)[] = [];
  private readonly filled: (() => string)[] = [];

  get lines(): string {
    return spelt(this.stroked);
  }

  get fills(): string {
    return spelt(this.filled);
  }

  digit(character: string, x: number, y: number, size: number) {
    const run = this.digits.get(size) ?? [];
    run.push({ character, x: rounded(x), y: rounded(y) });
    this.digits.set(size, run);
  }

  text(text: string, x: number, y: number, size: number, face: Face = "words") {
    this.words.push({ text, x: rounded(x), y: rounded(y), size, face });
  }

  /** Straight lines through x, y, x, y… */
  line(...points: number[]) {
    this.stroked.push(() => `M${points.map(rounded).join(" ")}`);
  }

  box(x: number, y: number, width: number, height: number) {
    this.filled.push(
      () => `M${pair(x, y)}h${rounded(width)}v${rounded(height)}h${-rounded(width)}z`,
    );
  }

  dot(x: number, y: number, radius: number) {
    this.filled.push(() => `M${pair(x - radius, y)}a${pair(radius, radius)} 0 1 1 0 .1z`);
  }

  /** A bow that is thickest in the middle. Its control points are `inset` from the ends and `rise` above them. */
  bow(x0: number, y0: number, x1: number, y1: number, inset: number, rise: number) {
    const slope = ((y1 - y0) * inset) / (x1 - x0);
    const near = (lift: number) => pair(x0 + inset, y0 + slope - lift);
    const far = (lift: number) => pair(x1 - inset, y1 - slope - lift);
    this.filled.push(
      () => `M${pair(x0, y0 - 0.5)}C${near(rise + 1.5)} ${far(rise + 1.5)} ${pair(x1, y1 - 0.5)}`,
      () => `L${pair(x1, y1)}C${far(rise)} ${near(rise)} ${pair(x0, y0)}z`,
    );
  }

  shape({ line, fill, words }: Shape, x: number, y: number, scale = 1, scaleY = scale) {
    const moved = (path: string) => () =>
      path.replace(/(-?[\d.]+) (-?[\d.]+)/g, (_, dx, dy) => pair(x + dx * scale, y + dy * scaleY));
    if (line) this.stroked.push(moved(line));
    if (fill) this.filled.push(moved(fill));
    if (words) this.text(words.text, x + words.x, y + words.y, words.size * scale, words.face);
  }
}
