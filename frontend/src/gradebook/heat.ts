/** From counts of wrong notes to colours on the notation. */

import type { Schemas } from "../api/types";
import type { NoteStyle } from "../notation/view";

type HeatBar = Schemas["HeatBar"];

const WORST_BARS = 4;

/** Hottest first, by the least share of the students who slipped in the bar. */
export const LEVELS = [
  { name: "most", from: 0.5, colour: "light-dark(#b3200e, #ff8f7a)" },
  { name: "many", from: 0.25, colour: "light-dark(#946200, #f0c674)" },
  { name: "few", from: 0, colour: "light-dark(#66727c, #a9b6c0)" },
] as const;

const shareOf = ({ wrong, judged }: HeatBar) => wrong / judged;

export function colourOf(bar: HeatBar): string {
  return (LEVELS.find(({ from }) => shareOf(bar) >= from) ?? LEVELS[2]).colour;
}

export function worstBars(bars: HeatBar[]): HeatBar[] {
  return bars
    .filter(({ wrong }) => wrong > 0)
    .sort((a, b) => shareOf(b) - shareOf(a) || b.wrong - a.wrong)
    .slice(0, WORST_BARS);
}

/** Every note takes its bar's colour, and those that went wrong say for how many students. */
export function heatStyles(bars: HeatBar[]): Record<string, NoteStyle> {
  return Object.fromEntries(
    bars
      .filter(({ wrong }) => wrong > 0)
      .flatMap((bar) =>
        bar.notes.map(({ id, wrong }) => [id, { colour: colourOf(bar), label: `${wrong || ""}` }]),
      ),
  );
}
