import { formatClock } from "../../i18n/format";
import type { Stretch } from "../chart";

const SHORTEST_CUT_S = 1;

export const lengthOf = (stretch: Stretch) => stretch.end_s - stretch.start_s;

export const formatStretch = (stretch: Stretch) =>
  `${formatClock(stretch.start_s)} – ${formatClock(stretch.end_s)}`;

/** With one end moved as near to `toS` as it can go. An end that passes the other pushes it along. */
export function withEnd(
  stretch: Stretch,
  end: keyof Stretch,
  toS: number,
  durationS: number,
): Stretch {
  const within = (timeS: number, from: number, to: number) => Math.min(Math.max(timeS, from), to);
  if (end === "start_s") {
    const start_s = within(toS, 0, Math.max(durationS - SHORTEST_CUT_S, 0));
    return { start_s, end_s: within(stretch.end_s, start_s + SHORTEST_CUT_S, durationS) };
  }
  const end_s = within(toS, SHORTEST_CUT_S, durationS);
  return { start_s: within(stretch.start_s, 0, Math.max(end_s - SHORTEST_CUT_S, 0)), end_s };
}

/** The stretch with some of what lies on each side, for a closer view of its ends. */
export function surroundings(stretch: Stretch, durationS: number): Stretch {
  const marginS = Math.max(lengthOf(stretch) / 4, 10);
  return {
    start_s: Math.max(stretch.start_s - marginS, 0),
    end_s: Math.min(stretch.end_s + marginS, durationS),
  };
}
