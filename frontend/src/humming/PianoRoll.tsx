import { useElementSize, useMergedRef } from "@mantine/hooks";
import { memo, useEffect, useMemo, useRef } from "react";
import type { Bar, Note } from "../api/types";
import { contourPath, pitchRange, timeRange, type Axes, type Point } from "../player/geometry";
import classes from "./PianoRoll.module.css";

const SIDE_PX = 12;
const BAR_NUMBERS_PX = 20;
const NOTE_PX = 9;

interface Props {
  label: string;
  notes: Note[];
  bars: Bar[];
  /** A voice to draw over the notes, on their axes. */
  contour?: Point[];
  cursorS: number | null;
  height: number;
  /** The roll fills its width, and scrolls rather than draw a second narrower than this. */
  minPxPerS: number;
}

export function PianoRoll({ label, notes, bars, contour, cursorS, height, minPxPerS }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const { ref: measured, width: visibleWidth } = useElementSize<HTMLDivElement>();
  const ref = useMergedRef(scroller, measured);
  const { width, axes } = useMemo(() => {
    const { startS, endS } = timeRange(notes);
    const { low, high } = pitchRange(notes);
    const pxPerS = Math.max(minPxPerS, (visibleWidth - 2 * SIDE_PX) / (endS - startS));
    const x = (timeS: number) => SIDE_PX + (timeS - startS) * pxPerS;
    const y = (pitch: number) =>
      height - ((pitch - low) / (high - low)) * (height - BAR_NUMBERS_PX);
    return { width: Math.floor(x(endS) + SIDE_PX), axes: { x, y } };
  }, [notes, height, minPxPerS, visibleWidth]);

  // The view turns a page when the cursor leaves it.
  const page = cursorS === null ? null : Math.floor(axes.x(cursorS) / visibleWidth);
  useEffect(() => {
    if (page !== null) scroller.current?.scrollTo({ left: page * visibleWidth });
  }, [page, visibleWidth]);

  return (
    <div
      ref={ref}
      className={classes.roll}
      role="img"
      aria-label={label}
      tabIndex={width > visibleWidth ? 0 : undefined}
    >
      <svg width={width} height={height}>
        <Music notes={notes} bars={bars} contour={contour} axes={axes} />
        {cursorS !== null && (
          <path className={classes.cursor} d={`M${axes.x(cursorS)} 0V${height}`} />
        )}
      </svg>
    </div>
  );
}

/** Apart from the cursor, so that playing does not redraw the notes. */
const Music = memo(function Music(
  props: Pick<Props, "notes" | "bars" | "contour"> & { axes: Axes },
) {
  const { notes, bars, contour, axes } = props;
  const { x, y } = axes;
  return (
    <>
      {bars.map(({ onset_s, position }) => (
        <g key={onset_s} className={classes.bar} transform={`translate(${x(onset_s)})`}>
          <line y2="100%" />
          <text x={4} y={14}>
            {position}
          </text>
        </g>
      ))}
      {notes.map(({ onset_s, duration_s, pitch }, index) => (
        <rect
          key={index}
          className={classes.note}
          x={x(onset_s) + 0.5}
          y={y(pitch) - NOTE_PX / 2}
          width={Math.max(2, x(onset_s + duration_s) - x(onset_s) - 1.5)}
          height={NOTE_PX}
          rx={3}
        />
      ))}
      {contour && <path className={classes.voice} d={contourPath(contour, axes)} />}
    </>
  );
});
