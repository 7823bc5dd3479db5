import { IN_TUNE_CENTS } from "./needle";
import classes from "./Tuner.module.css";

const FULL_CENTS = 50;
const TICKS = [-50, -40, -30, -20, -10, 0, 10, 20, 30, 40, 50];
const UNITS_PER_CENT = 3;

/** A picture only: the words under it say the same. */
export function Dial({ cents }: { cents?: number }) {
  const x = UNITS_PER_CENT * Math.max(-FULL_CENTS, Math.min(FULL_CENTS, cents ?? 0));
  const good = UNITS_PER_CENT * IN_TUNE_CENTS;
  return (
    <svg viewBox="-165 0 330 62" className={classes.dial} aria-hidden>
      <rect x={-good} y={4} width={2 * good} height={40} rx={4} />
      {TICKS.map((tick) => (
        <g key={tick} transform={`translate(${UNITS_PER_CENT * tick})`}>
          <line y1={tick ? 16 : 8} y2={tick ? 32 : 40} />
          {tick % FULL_CENTS === 0 && <text y={58}>{tick > 0 ? `+${tick}` : tick}</text>}
        </g>
      ))}
      {cents !== undefined && <path d="M0 2V46" style={{ transform: `translateX(${x}px)` }} />}
    </svg>
  );
}
