/** Statistics as a journal prints them. What does not exist is a dash. */

import type { Schemas } from "../../api/types";

type Figure = number | null | undefined;
const SMALLEST_P = 0.001;

export function fixed(value: Figure, decimals = 2): string {
  if (typeof value !== "number") return "–";
  // Rounding first, so that −0.001 does not print as "−0.00".
  return Number(value.toFixed(decimals)).toFixed(decimals).replace("-", "−");
}

export const pValue = (p: Figure) =>
  typeof p === "number" && p < SMALLEST_P ? `<\u00a0${SMALLEST_P}` : fixed(p, 3);

export const interval = ({ ci95: [low, high] }: Pick<Schemas["Effect"], "ci95">, decimals = 2) =>
  `[${fixed(low, decimals)},\u00a0${fixed(high, decimals)}]`;

export const meanAndSd = ({ mean, sd }: Schemas["Scores"]) =>
  mean === null ? "–" : `${fixed(mean)} (${fixed(sd)})`;
