import type { TFunction } from "i18next";

export const TEMPLATES = ["melody", "choir", "guzheng"] as const;

/** A few bars to type over, with their words in the teacher's language. */
export function templateText(name: (typeof TEMPLATES)[number], t: TFunction): string {
  const words = t("editor.templates", { returnObjects: true });
  const music = {
    melody: `D: C
P: 4/4
J: 96

Q: 1 2 3 5 | 6/ 5/ 3 2 - | 3 5 2. 3/ | 1 - - - ||
C: ${words.song}`,

    choir: `D: F
P: 4/4
J: 80

Q1"${words.soprano}": 3 4 5 - | 4 2 1 - ||
C: ${words.chorus}
Q2"${words.alto}": 1 1 1 - | 1 7, 1 - ||
Q3"${words.tenor}": 5, 6, 5, - | 6, 5, 3, - ||
Q4"${words.bass}": 1, 4, 3, - | 4, 5, 1, - ||`,

    guzheng: `I: guzheng
D: D
P: 4/4
J: 72

Q1R: 5&tuo 5,&gou 3/&tuo 2/&mo 1&tuo | 2&yaozhi - 3&shy 5&rouxian |
Q1L: 1, 5, 1, 5, | 2, 6, 5,, - |

Q1R: 6/&tuo 5/&mo 3/&tuo 2/&mo 6,&gou 2&tuo | [1, 1]&dacuo - - - ||
Q1L: 6,, 3, 2, 5,, | 1,, - - - ||`,
  };
  return `B: ${words.untitled}\n${music[name]}\n`;
}
