import { WORDS_FONT, type Ink } from "./ink";
import classes from "./Inked.module.css";

export function Inked({ ink, y = 0 }: { ink: Ink; y?: number }) {
  return (
    <g className={classes.ink} fontFamily={WORDS_FONT} transform={`translate(0 ${Math.round(y)})`}>
      {ink.fills && <path d={ink.fills} />}
      {ink.lines && <path d={ink.lines} className={classes.lines} />}
      {[...ink.digits].map(([size, { text, x, y }]) => (
        <text
          key={`digits ${size}`}
          x={x.trim()}
          y={y.trim()}
          fontSize={size}
          className={classes.bold}
        >
          {text}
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
