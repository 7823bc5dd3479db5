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

export class Ink {
  lines = "";
  fills = "";
  words: Words[] = [];
  /** By font size. Each character has a position of its own. */
  digits = new Map<number, { text: string; x: string; y: string }>();

  digit(character: string, x: number, y: number, size: number) {
    const run = this.digits.get(size) ?? { text: "", x: "", y: "" };
    run.text += character;
    run.x += `${rounded(x)} `;
    run.y += `${rounded(y)} `;
    this.digits.set(size, run);
  }

  text(text: string, x: number, y: number, size: number, face: Face = "words") {
    this.words.push({ text, x: rounded(x), y: rounded(y), size, face });
  }

  /** Straight lines through x, y, x, y… */
  line(...points: number[]) {
    for (let at = 0; at < points.length; at += 2)
      this.lines += (at ? "L" : "M") + pair(points[at] ?? 0, points[at + 1] ?? 0);
  }

  box(x: number, y: number, width: number, height: number) {
    this.fills += `M${pair(x, y)}h${rounded(width)}v${rounded(height)}h${-rounded(width)}z`;
  }

  dot(x: number, y: number, radius: number) {
    const r = rounded(radius);
    this.fills += `M${pair(x - r, y)}a${r} ${r} 0 1 1 0 .1z`;
  }

  /** A bow that is thickest in the middle. Its control points are `inset` from the ends and `rise` above them. */
  bow(x0: number, y0: number, x1: number, y1: number, inset: number, rise: number) {
    const slope = ((y1 - y0) * inset) / (x1 - x0);
    const near = (lift: number) => pair(x0 + inset, y0 + slope - lift);
    const far = (lift: number) => pair(x1 - inset, y1 - slope - lift);
    this.fills += `M${pair(x0, y0 - 0.5)}C${near(rise + 1.5)} ${far(rise + 1.5)} ${pair(x1, y1 - 0.5)}`;
    this.fills += `L${pair(x1, y1)}C${far(rise)} ${near(rise)} ${pair(x0, y0)}z`;
  }

  shape({ line, fill, words }: Shape, x: number, y: number, scale = 1, scaleY = scale) {
    const moved = (path: string) =>
      path.replace(/(-?[\d.]+) (-?[\d.]+)/g, (_, dx, dy) => pair(x + dx * scale, y + dy * scaleY));
    if (line) this.lines += moved(line);
    if (fill) this.fills += moved(fill);
    if (words) this.text(words.text, x + words.x, y + words.y, words.size * scale, words.face);
  }
}
