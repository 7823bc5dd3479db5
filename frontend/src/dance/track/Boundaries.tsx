import { useState, type KeyboardEvent, type PointerEvent } from "react";
import { useTranslation } from "react-i18next";
import { formatClock } from "../../i18n/format";
import { placeAt, type Chart } from "../chart";
import { useRehearsed, type Rehearsal } from "../player/Rehearsal";
import { mayStartAt, moveBoundary, nudgeBoundary, snapped } from "./edits";
import classes from "./Track.module.css";
import type { Correct } from "./useCorrecting";

const STEPS: Record<string, 1 | -1> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** More would lie on top of each other on a phone, so only the current section then has them. */
const MOST_HANDLES = 14;

interface Props {
  chart: Chart;
  correct: Correct;
  rehearsal: Rehearsal;
}

/** A handle at the start of each section but the first, to drag or to move with the arrow keys. */
export function Boundaries({ chart, correct, rehearsal }: Props) {
  const { t } = useTranslation();
  const current = useRehearsed(rehearsal, ({ timeS }) => placeAt(chart.sections, timeS));
  // It holds for the chart that it was dragged on, so the handle stays where it was dropped until the answer comes.
  const [dragged, setDragged] = useState<{ on: Chart; section: number; timeS: number } | null>(
    null,
  );

  return chart.sections.map(({ start_s, end_s, label }, section) => {
    const previous = chart.sections[section - 1];
    const hasRoom = chart.sections.length <= MOST_HANDLES || [0, 1].includes(section - current);
    if (!previous || !hasRoom) return null;
    const timeS = dragged?.on === chart && dragged.section === section ? dragged.timeS : start_s;

    function drag({ currentTarget: handle, pointerId, clientX }: PointerEvent<HTMLElement>) {
      if (!handle.hasPointerCapture(pointerId)) return;
      const { left, width } = (handle.parentElement as HTMLElement).getBoundingClientRect();
      const toS = snapped(chart, (chart.duration_s * (clientX - left)) / width);
      if (mayStartAt(chart, section, toS)) setDragged({ on: chart, section, timeS: toS });
    }

    function nudge(event: KeyboardEvent) {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      correct(nudgeBoundary(section, step));
    }

    return (
      <div
        key={section}
        role="slider"
        tabIndex={0}
        className={classes.boundary}
        style={{ left: `${(100 * timeS) / chart.duration_s}%` }}
        aria-label={t("dance.sections.start", { number: String(section + 1), label })}
        aria-valuemin={previous.start_s}
        aria-valuemax={end_s}
        aria-valuenow={timeS}
        aria-valuetext={formatClock(timeS)}
        onKeyDown={nudge}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onPointerUp={() => timeS !== start_s && correct(moveBoundary(section, timeS))}
        onPointerCancel={() => setDragged(null)}
      />
    );
  });
}
