import { formatClock } from "../../i18n/format";

export interface Span {
  start_s: number;
  end_s: number;
}

export const SHORTEST_CUT_S = 1;

export const lengthOf = (span: Span) => span.end_s - span.start_s;

export const formatSpan = (span: Span) =>
  `${formatClock(span.start_s)} – ${formatClock(span.end_s)}`;

/** With one end moved as near to `toS` as it can go. An end that passes the other pushes it along. */
export function withEnd(span: Span, end: keyof Span, toS: number, durationS: number): Span {
  const within = (timeS: number, from: number, to: number) => Math.min(Math.max(timeS, from), to);
  if (end === "start_s") {
    const start_s = within(toS, 0, Math.max(durationS - SHORTEST_CUT_S, 0));
    return { start_s, end_s: within(span.end_s, start_s + SHORTEST_CUT_S, durationS) };
  }
  const end_s = within(toS, SHORTEST_CUT_S, durationS);
  return { start_s: within(span.start_s, 0, Math.max(end_s - SHORTEST_CUT_S, 0)), end_s };
}

/** The span with some of what lies on each side, for a closer view of its ends. */
export function surroundings(span: Span, durationS: number): Span {
  const marginS = Math.max(lengthOf(span) / 4, 10);
  return {
    start_s: Math.max(span.start_s - marginS, 0),
    end_s: Math.min(span.end_s + marginS, durationS),
  };
}
