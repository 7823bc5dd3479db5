import { Plot, type PlotProps } from "./Plot";

interface Props extends PlotProps {
  /** Evenly spaced. The line passes over a point that has no value. */
  points: { value: number | null; hollow?: boolean }[];
}

export function Trend({ points, ...plot }: Props) {
  const known = points.flatMap(({ value, hollow }, index) =>
    value === null ? [] : { value, hollow, index },
  );
  return (
    <Plot count={points.length} {...plot}>
      {(x, y) => (
        <>
          {known.map(({ value, index }, place) => {
            const before = known[place - 1] ?? { value, index };
            return (
              <line
                key={index}
                x1={x(before.index)}
                y1={y(before.value)}
                x2={x(index)}
                y2={y(value)}
              />
            );
          })}
          {known.map(({ value, hollow, index }) => (
            <circle
              key={index}
              cx={x(index)}
              cy={y(value)}
              r={plot.rules ? 4 : 2}
              data-hollow={hollow}
            />
          ))}
        </>
      )}
    </Plot>
  );
}
