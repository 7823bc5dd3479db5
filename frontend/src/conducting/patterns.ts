/** The beating patterns as a right-handed conductor sees them, in a box of this size. */
export const [WIDTH, HEIGHT] = [160, 100];

const [MIDDLE, REACH, FLOOR, LAST_FLOOR, CEILING] = [80, 64, 80, 66, -10];
const [REBOUND, WIDE_REBOUND] = [32, 52];

/** Down, then across the body, then outwards, and the last beat leads up again. */
export function ictusOf(count: number, pattern: number): { x: number; y: number } {
  if (count === 1) return { x: MIDDLE, y: FLOOR };
  if (count === pattern) return { x: MIDDLE + REACH / 3, y: LAST_FLOOR };
  const inwards = Math.floor((pattern - 2) / 2);
  const [side, step, steps] =
    count - 1 <= inwards
      ? [-1, count - 1, inwards]
      : [1, count - 1 - inwards, pattern - 2 - inwards];
  return { x: MIDDLE + (side * REACH * (step + 2)) / (steps + 2), y: FLOOR };
}

/** The SVG path that leads to a beat from the one before. */
export function strokeTo(count: number, pattern: number): string {
  const [from, to] = [ictusOf(count - 1 || pattern, pattern), ictusOf(count, pattern)];
  const rise = Math.abs(to.x - from.x) > REACH ? WIDE_REBOUND : REBOUND;
  const top = count === 1 ? CEILING : to.y - rise;
  return `M${from.x} ${from.y}C${from.x} ${top} ${to.x} ${top} ${to.x} ${to.y}`;
}
