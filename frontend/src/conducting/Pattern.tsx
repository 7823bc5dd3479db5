import classes from "./Conducting.module.css";
import { HEIGHT, ictusOf, strokeTo, WIDTH } from "./patterns";

/** The guide to a pattern, with the stroke to the `next` beat picked out. */
export function Pattern({ pattern, next }: { pattern: number; next?: number }) {
  const counts = Array.from({ length: pattern }, (_, index) => index + 1);
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} className={classes.pattern} aria-hidden>
      {counts.map((count) => (
        <path key={count} d={strokeTo(count, pattern)} data-next={count === next} />
      ))}
      {counts.map((count) => {
        const { x, y } = ictusOf(count, pattern);
        return (
          <g key={count} transform={`translate(${x} ${y + 5})`} data-next={count === next}>
            <circle r={6} />
            <text>{count}</text>
          </g>
        );
      })}
    </svg>
  );
}
