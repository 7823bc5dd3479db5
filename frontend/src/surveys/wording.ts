import { useTranslation } from "react-i18next";

const HAN = /\p{Script=Han}/u;

/** The reader's half of "Rhythm | 节奏", in either order. Any other text is shown whole. */
export function halfFor(text: string, language: string): string {
  const halves = text.split(/[|｜]/).map((half) => half.trim());
  const own = halves.filter((half) => half && HAN.test(half) === (language === "zh"));
  const isBilingual = halves.length === 2 && halves.every(Boolean) && own.length === 1;
  return isBilingual ? own.join() : text;
}

export function useWording() {
  const { i18n } = useTranslation();
  return (text: string) => halfFor(text, i18n.language);
}

export const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
