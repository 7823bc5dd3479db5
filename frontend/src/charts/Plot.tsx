import type { ReactNode } from "react";
import classes from "./charts.module.css";

export interface PlotProps {
  height: number;
  bottom?: number;
  top?: number;
  /** The values at which a labelled line crosses the chart. */
  rules?: number[];
  /** Written under the evenly spaced values. An empty one leaves its place blank. */
  labels?: string[];
}

interface Props extends PlotProps {
  count: number;
  children: (x: (index: number) => string, y: (value: number) => string) => ReactNode;
}

/** A chart's frame, which fits any width. It is hidden from screen readers, so put its numbers in text beside it. */
export function Plot({
  height,
  bottom = 0,
  top = 100,
  rules = [],
  labels = [],
  count,
  children,
}: Props) {
  const x = (index: number) => `${(100 * (index + 0.5)) / count}%`;
  const y = (value: number) => `${100 - (100 * (value - bottom)) / (top - bottom)}%`;
  return (
    <svg
      className={classes.plot}
      height={height}
      data-ruled={rules.length > 0}
      data-labelled={labels.length > 0}
      aria-hidden
    >
      {rules.map((value) => (
        <g key={value} className={classes.rule}>
          <line x2="100%" y1={y(value)} y2={y(value)} />
          <text x={-6} y={y(value)}>
            {value}
          </text>
        </g>
      ))}
      {labels.map((label, index) => (
        <text key={index} className={classes.label} x={x(index)} y="100%" dy="1.3em">
          {label}
        </text>
      ))}
      {children(x, y)}
    </svg>
  );
}
