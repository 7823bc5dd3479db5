import { ROUNDING, type PlayedBar, type Timeline } from "./timeline";

export interface Click {
  /** At the piece's own tempo. */
  timeS: number;
  accent: boolean;
}

/** One click gives no tempo, and two hardly do. */
const MIN_COUNT_IN_PULSES = 3;

function pulsesIn({ metre: { beats, unit }, pulse_beats }: PlayedBar): number {
  return Math.max(1, Math.round((4 * beats) / unit / pulse_beats));
}

/** A click on every pulse of the piece. A pickup is counted as the end of a bar. */
export function clicksOf(timeline: Timeline): Click[] {
  return timeline.playback.bars.flatMap((bar) => {
    const { onset_beats, beats, pulse_beats, lead_beats } = bar;
    const clicks: Click[] = [];
    let pulse = Math.ceil(lead_beats / pulse_beats - ROUNDING);
    for (let at; (at = pulse * pulse_beats - lead_beats) < beats - ROUNDING; pulse++) {
      const accent = pulse % pulsesIn(bar) === 0;
      clicks.push({ timeS: timeline.secondsAt(onset_beats + at), accent });
    }
    return clicks;
  });
}

/** Clicks from a downbeat up to a place, so that a start in mid-bar falls where the count leads. */
export function countInTo(timeline: Timeline, beats: number): Click[] {
  const bar = timeline.barAt(beats);
  const perBar = pulsesIn(bar);
  const place = (beats - bar.onset_beats + bar.lead_beats) / bar.pulse_beats;
  let first = 0;
  while (place - first < MIN_COUNT_IN_PULSES - ROUNDING) first -= perBar;
  const pulseS = (60 * bar.pulse_beats) / timeline.bpmAt(beats);
  return Array.from({ length: Math.ceil(place - first - ROUNDING) }, (_, index) => ({
    timeS: timeline.secondsAt(beats) - (place - first - index) * pulseS,
    accent: index % perBar === 0,
  }));
}
