import classes from "./Progress.module.css";

interface Props {
  /** From 0 to 100, evenly spaced. */
  points: { value: number; hollow?: boolean }[];
  height: number;
  /** The values at which a labelled line crosses the chart. */
  rules?: number[];
}

/** A line chart that fits any width. It is hidden from screen readers, so put its numbers in text beside it. */
export function Trend({ points, height, rules = [] }: Props) {
  const y = (value: number) => `${100 - value}%`;
  const x = (index: number) => `${(100 * (index + 0.5)) / points.length}%`;
  return (
    <svg className={classes.trend} height={height} data-ruled={rules.length > 0} aria-hidden>
      {rules.map((value) => (
        <g key={value} className={classes.rule}>
          <line x2="100%" y1={y(value)} y2={y(value)} />
          <text x={-6} y={y(value)}>
            {value}
          </text>
        </g>
      ))}
      {points.slice(1).map(({ value }, before) => (
        <line
          key={before}
          x1={x(before)}
          y1={y(points[before]?.value ?? value)}
          x2={x(before + 1)}
          y2={y(value)}
        />
      ))}
      {points.map(({ value, hollow }, index) => (
        <circle
          key={index}
          cx={x(index)}
          cy={y(value)}
          r={rules.length ? 4 : 2}
          data-hollow={hollow}
        />
      ))}
    </svg>
  );
}
