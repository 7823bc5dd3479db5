/** Three or four round, whole values from 0, of which the last is at least `most`. */
export function rulesUpTo(most: number): number[] {
  const least = Math.max(1, most / 3);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const steps = Math.max(2, Math.ceil(most / step));
  return Array.from({ length: steps + 1 }, (_, index) => index * step);
}

/** Blanks all but `most` evenly spaced labels. */
export function thinned(labels: string[], most: number): string[] {
  const every = Math.ceil(labels.length / most);
  return labels.map((label, index) => (index % every === Math.floor(every / 2) ? label : ""));
}
