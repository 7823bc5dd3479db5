import classes from "./Exercise.module.css";
import type { Key } from "./quiz";

interface Props {
  durationS: number;
  tapsS: number[];
  nowS: number;
  /** Shades the stretches in which a tap is right. */
  right?: Key | null;
}

/** The track from start to end. It only draws what the buttons under it say. */
export function SectionLine({ durationS, tapsS, nowS, right }: Props) {
  const share = (spanS: number) => `${(100 * spanS) / durationS}%`;
  return (
    <div className={classes.line} aria-hidden>
      {right?.boundaries_s.map((atS) => (
        <div
          key={atS}
          className={classes.window}
          style={{ left: share(atS), width: share(2 * right.window_s) }}
        />
      ))}
      {tapsS.map((atS, index) => (
        <div key={index} className={classes.tap} style={{ left: share(atS) }} />
      ))}
      <div className={classes.now} style={{ left: share(nowS) }} />
    </div>
  );
}
