/** What there is to learn, and how the hand does it. */

export type Finger = "thumb" | "index" | "middle" | "ring";
/** "out" is away from the player. */
export type Way = "in" | "out" | "both";

export interface Motion {
  right: Partial<Record<Finger, Way>>;
  left?: "press" | "touch";
}

const THUMB = { thumb: "out" } as const;
const PRESSING = { right: THUMB, left: "press" } as const;
const IN_TURN = { right: { ring: "in", middle: "in", index: "in", thumb: "out" } } as const;

export const SIGNS = {
  tuo: { right: THUMB },
  pi: { right: { thumb: "in" } },
  mo: { right: { index: "in" } },
  tiao: { right: { index: "out" } },
  gou: { right: { middle: "in" } },
  ti: { right: { middle: "out" } },
  da: { right: { ring: "in" } },
  zhai: { right: { ring: "out" } },
  dacuo: { right: { middle: "in", thumb: "out" } },
  xiaocuo: { right: { index: "in", thumb: "out" } },
  lian: { right: THUMB },
  huazhi: { right: THUMB },
  glissando_up: { right: { index: "in" } },
  glissando_down: { right: THUMB },
  tremolo: { right: { thumb: "both" } },
  lunzhi: IN_TURN,
  arpeggio: IN_TURN,
  saoxian: { right: { ring: "in", middle: "in", index: "in" } },
  press: PRESSING,
  slide_up: PRESSING,
  slide_down: PRESSING,
  slide_return: PRESSING,
  vibrato: PRESSING,
  dab: PRESSING,
  harmonic: { right: THUMB, left: "touch" },
} satisfies Record<string, Motion>;

export type Sign = keyof typeof SIGNS;
const signs = Object.keys(SIGNS) as Sign[];

export const SIGNS_BY_HAND = {
  right: signs.filter((sign) => !("left" in SIGNS[sign])),
  left: signs.filter((sign) => "left" in SIGNS[sign]),
};
export const FIGURES = ["mo_tuo", "gou_tuo", "gou_tuo_mo_tuo"] as const;
export type Technique = Sign | (typeof FIGURES)[number];

/** From most sharps to most flats, so that neighbours differ by one set of bridges. */
export const TUNINGS = ["A", "D", "G", "C", "F", "Bb"] as const;
export const STANDARD_TUNING = "D";
