import { WORDS_FONT, type Ink } from "./ink";
import classes from "./Inked.module.css";

export function Inked({ ink, y = 0 }: { ink: Ink; y?: number }) {
  const { fills, lines } = ink;
  return (
    <g className={classes.ink} fontFamily={WORDS_FONT} transform={`translate(0 ${Math.round(y)})`}>
      {fills && <path d={fills} />}
      {lines && <path d={lines} className={classes.lines} />}
      {[...ink.digits].map(([size, run]) => (
        <text
          key={`digits ${size}`}
          x={run.map(({ x }) => x).join(" ")}
          y={run.map(({ y }) => y).join(" ")}
          fontSize={size}
          className={classes.bold}
        >
          {run.map(({ character }) => character).join("")}
        </text>
      ))}
      {ink.words.map(({ text, x, y, size, face }, index) => (
        <text key={index} x={x} y={y} fontSize={size} className={classes[face]}>
          {text}
        </text>
      ))}
    </g>
  );
}
