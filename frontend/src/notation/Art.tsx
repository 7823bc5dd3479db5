import { memo, useEffect, useRef, useState } from "react";
import { heightPx, type Strip } from "./strips";
import classes from "./Surface.module.css";
import type { Interaction } from "./view";

/** Up to this many strips are all put in the page. Of more, only those near the screen are. */
const FEW_STRIPS = 24;
const STRIPS_IN_RESERVE = 4;

interface Props extends Pick<Interaction, "noteStyles"> {
  strips: Strip[];
  scale: number;
  printing: boolean;
}

/** The drawing itself, apart from the cursor so that playing does not redraw it. */
export const Art = memo(function Art({ strips, scale, printing, noteStyles }: Props) {
  const { ref, first, last } = useChildrenOnScreen(strips.length);
  const isShown = (index: number) =>
    printing ||
    strips.length <= FEW_STRIPS ||
    (index >= first - STRIPS_IN_RESERVE && index <= last + STRIPS_IN_RESERVE);
  return (
    <div ref={ref}>
      {strips.map((strip, index) => (
        <div
          key={index}
          data-index={index}
          className={classes.strip}
          style={{ height: heightPx(strip, scale) }}
        >
          {isShown(index) && (
            <svg viewBox={`0 0 ${strip.width} ${strip.height}`} aria-hidden>
              {noteStyles && <Styled strip={strip} noteStyles={noteStyles} />}
              {strip.art}
            </svg>
          )}
        </div>
      ))}
    </div>
  );
});

function useChildrenOnScreen(count: number) {
  const ref = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const [last, setLast] = useState(0);
  useEffect(() => {
    const onScreen = new Set<number>();
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries)
        onScreen[isIntersecting ? "add" : "delete"](Number(target.getAttribute("data-index")));
      if (!onScreen.size) return;
      setFirst(Math.min(...onScreen));
      setLast(Math.max(...onScreen));
    });
    for (const child of ref.current?.children ?? []) observer.observe(child);
    return () => observer.disconnect();
  }, [count]);
  return { ref, first, last };
}

function Styled({
  strip,
  noteStyles,
}: Required<Pick<Interaction, "noteStyles">> & { strip: Strip }) {
  return strip.notes().map(({ id, x, y, width, height, labelY }, index, all) => {
    const style = noteStyles[id];
    return (
      style && (
        <g key={index} className={classes.styled} style={{ color: style.colour }}>
          <rect x={x} y={y} width={width} height={height} rx={4} />
          {all[index - 1]?.id !== id && (
            <text x={x + Math.min(width, 16) / 2} y={labelY}>
              {style.label}
            </text>
          )}
        </g>
      )
    );
  });
}
