import type { Schemas } from "../api/types";

export type Voice = Schemas["ChoirSection"]["voice"];
export type Singer = Schemas["Singer"];
export type Place = Schemas["Place"];

/** The voice parts that a teacher chooses from. */
export const CHOIRS = {
  mixed: ["soprano", "alto", "tenor", "bass"],
  divided: ["soprano", "soprano_2", "alto", "alto_2", "tenor", "tenor_2", "bass", "bass_2"],
  children: ["high", "low"],
} satisfies Record<string, Voice[]>;
export type Choir = keyof typeof CHOIRS;

export const VOICES: Voice[] = [...CHOIRS.divided, ...CHOIRS.children];

/** The plainest kind of choir that has a part for everyone who has been placed. */
export function choirOf(singers: Singer[]): Choir {
  const holds = (voices: Voice[]) => singers.every(({ voice }) => !voice || voices.includes(voice));
  return holds(CHOIRS.mixed) ? "mixed" : holds(CHOIRS.children) ? "children" : "divided";
}

/** Those of that kind of choir, and any other that somebody has. */
export function voicesFor(singers: Singer[], choir = choirOf(singers)): Voice[] {
  const wanted = new Set([...CHOIRS[choir], ...singers.map(({ voice }) => voice)]);
  return VOICES.filter((voice) => wanted.has(voice));
}

export function suggestionFor({ suited }: Singer, choir: Choir): Voice | undefined {
  const offered: Voice[] = CHOIRS[choir];
  return suited.find((voice) => offered.includes(voice));
}
