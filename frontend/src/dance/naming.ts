import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";

export const METRES = [2, 3, 4, 6] as const;
export type Metre = (typeof METRES)[number];
export const TONICS = ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];

const CHORD_QUALITIES: Record<string, string> = { maj: "", min: "m", min7: "m7" };
const MAX_TITLE_LENGTH = 200;

export const clippedTitle = (title: string) => [...title].slice(0, MAX_TITLE_LENGTH).join("");
export const titleOf = ({ name }: File) => clippedTitle(name.replace(/\.\w+$/, "").trim() || name);

export const metreLabel = (metre: number) => (metre === 6 ? "6/8" : `${metre}/4`);

const withSigns = (note: string) => note.replace("#", "♯").replace("b", "♭");

// prettier-ignore
const FIFTHS = ["Db", "Ab", "Eb", "Bb", "F", "C", "G", "D", "A", "E", "B", "F#", "C#", "G#", "D#", "A#"];
const FIFTHS_ABOVE_GONG = { gong: 0, shang: 2, jue: 4, zhi: 1, yu: 3 };
export const MODES = Object.keys(FIFTHS_ABOVE_GONG);

/** A pentatonic mode's final, spelt in the key of its gong. */
export function finalOf({ gong, mode }: Schemas["Scale"]): string {
  return withSigns(FIFTHS[FIFTHS.indexOf(TONICS[gong] ?? "") + FIFTHS_ABOVE_GONG[mode]] ?? "");
}

/** Harte's "F#:min" is "F♯m". */
export function chordLabel(harte: string): string {
  const [root = "", quality = "maj"] = harte.split(":");
  return root === "N" ? "" : withSigns(root) + (CHORD_QUALITIES[quality] ?? quality);
}

export function useKeyLabel() {
  const { t } = useTranslation();
  return (key: string) => {
    const [tonic = "", mode] = key.split(" ");
    return t(mode === "minor" ? "dance.minor" : "dance.major", { tonic: withSigns(tonic) });
  };
}

export function useDances() {
  return useQuery({
    queryKey: ["dances"],
    queryFn: () => bodyOf(api.GET("/api/dances")),
    refetchOnWindowFocus: false,
  });
}

/** A dance's name in the reader's language, where the table has it. */
export function useStyleLabel() {
  const { i18n } = useTranslation();
  const { data } = useDances();
  return (style: string) =>
    (i18n.language === "zh" && data?.dances.find(({ name }) => name === style)?.name_zh) || style;
}
