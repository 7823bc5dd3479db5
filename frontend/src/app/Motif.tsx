/** The opening of Jasmine Flower as [beat, beats held, step of the pentatonic scale from the top]. */
// prettier-ignore
const NOTES = [[0, 2, 3], [2, 1, 3], [3, 1, 2], [4, 1, 1], [5, 2, 0], [7, 1, 1], [8, 2, 2], [10, 1, 2], [11, 1, 1], [12, 4, 2]] as const;
const VOICE =
  "M24 68c14-7 30 1 56-2s6-17 18-18 6-1 10-10 14-5 18-9 2-17 14-17 26 3 32 3 4 14 14 15 8 15 20 17 40-2 52-1 6-17 16-18 8 17 20 19 16-6 24-2 12 4 20 0 12 2 38 1";

/** A decoration: a voice drawn over a tune. */
export function Motif({ height }: { height: number }) {
  return (
    <svg viewBox="0 0 400 80" width="100%" height={height} display="block" aria-hidden>
      {[0, 1, 2, 3].map((step) => (
        <path key={step} d={`M-800 ${12 + 18 * step}h2000`} stroke="var(--rule)" />
      ))}
      {NOTES.map(([beat, beats, step]) => (
        <rect
          key={beat}
          x={24 + 22 * beat}
          y={6 + 18 * step}
          width={22 * beats - 2}
          height={12}
          rx={6}
          fill="var(--mantine-color-jade-4)"
          opacity={0.5}
        />
      ))}
      <path d={VOICE} fill="none" stroke="var(--voice)" strokeWidth={2.25} strokeLinecap="round" />
    </svg>
  );
}
