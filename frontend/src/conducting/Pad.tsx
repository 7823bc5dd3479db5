import { useEffect, useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Baton, DWELL_S } from "./Baton";
import classes from "./Conducting.module.css";

const BEAT_KEYS = [" ", "Enter", "ArrowDown"];
const TRAIL_POINTS = 24;

interface Props {
  /** A beat is the bottom of a stroke, not a touch. Keys work either way. */
  drawn: boolean;
  onBeat: (timeS: number) => void;
  children: ReactNode;
}

/** Where time is beaten. Times are the events' own, so a busy page does not blur them. */
export function Pad({ drawn, onBeat, children }: Props) {
  const { t } = useTranslation();
  const pad = useRef<HTMLButtonElement>(null);
  const trail = useRef<SVGPolylineElement>(null);
  const stroke = useRef<{ pointer: number; baton: Baton; points: string[] }>(null);
  const dwelling = useRef<number>(undefined);
  useEffect(() => pad.current?.focus(), [drawn]);
  useEffect(() => () => clearTimeout(dwelling.current), []);
  const give = (timeS?: number) => timeS !== undefined && onBeat(timeS);

  function placeOf({ currentTarget, clientX, clientY }: PointerEvent) {
    const { left, top, height } = currentTarget.getBoundingClientRect();
    return { point: `${clientX - left},${clientY - top}`, y: (clientY - top) / height };
  }

  function touch(event: PointerEvent) {
    if (!drawn) return onBeat(event.timeStamp / 1000);
    event.currentTarget.setPointerCapture(event.pointerId);
    stroke.current = { pointer: event.pointerId, baton: new Baton(placeOf(event).y), points: [] };
  }

  function draw(event: PointerEvent) {
    if (stroke.current?.pointer !== event.pointerId) return;
    const { baton, points } = stroke.current;
    const { point, y } = placeOf(event);
    if (points.push(point) > TRAIL_POINTS) points.shift();
    trail.current?.setAttribute("points", points.join(" "));
    give(baton.move(y, event.timeStamp / 1000));
    clearTimeout(dwelling.current);
    dwelling.current = window.setTimeout(() => give(baton.stop()), 1000 * DWELL_S);
  }

  function lift(event: PointerEvent) {
    if (stroke.current?.pointer !== event.pointerId) return;
    give(stroke.current.baton.stop());
    stroke.current = null;
    trail.current?.removeAttribute("points");
  }

  function press(event: KeyboardEvent) {
    if (!BEAT_KEYS.includes(event.key)) return;
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) onBeat(event.timeStamp / 1000);
  }

  return (
    <div className={classes.pad}>
      <button
        ref={pad}
        type="button"
        className={classes.surface}
        aria-label={t("conducting.studio.pad")}
        onPointerDown={touch}
        onPointerMove={draw}
        onPointerUp={lift}
        onPointerCancel={lift}
        onKeyDown={press}
        onKeyUp={press}
        // A screen reader's press comes with no pointer and no key.
        onClick={({ detail, timeStamp }) => detail === 0 && onBeat(timeStamp / 1000)}
        onContextMenu={(event) => event.preventDefault()}
      />
      {children}
      <svg className={classes.trail} aria-hidden>
        <polyline ref={trail} />
      </svg>
    </div>
  );
}
