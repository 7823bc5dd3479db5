/** Everything on the palette: how it is drawn, and what it does to the text. */

import type { Shape } from "../../notation/jianpu/ink";
import { ACCIDENTALS, CODA, SEGNO } from "../../notation/jianpu/signs";
import type { Mark } from "../../notation/sheet";
import type strings from "../strings/en";
import {
  append,
  bracket,
  onBarline,
  setBarline,
  setLength,
  shiftOctave,
  toggleGrace,
  toggleMark,
  toggleSuffix,
  type Edit,
} from "./edits";

/** Text and outlines round the origin, one of the notation's own shapes, or a mark. */
export type Picture = { text?: string; line?: string; dots?: string } | { shape: Shape } | Mark;

export interface Sign {
  name: keyof typeof strings.signs;
  picture: Picture;
  edit: Edit;
}

const sign = (name: Sign["name"], picture: Picture, edit: Edit): Sign => ({ name, picture, edit });

/** Each mark's spellings, of which the first is written. The reader also takes "&" and a mark's own name. */
function marks(spelt: Partial<Record<Mark, string>>, { alone = false } = {}): Sign[] {
  const entries = Object.entries(spelt).map(([mark, spellings]) => ({
    mark: mark as Mark,
    spellings: [...spellings.split(" "), `&${mark}`].filter(Boolean),
  }));
  const rivals = alone ? entries.flatMap(({ spellings }) => spellings) : [];
  return entries.map(({ mark, spellings }) => sign(mark, mark, toggleMark(spellings, rivals)));
}

const ACCIDENTAL = /[#$=b♯♭♮]/;
const FINGERS = ["1", "2", "3", "4", "5"] as const;
const THICK = (x: number) => `M${x} -9v18M${x + 1} -9v18M${x + 2} -9v18`;
const BRACKET = "M-11 7V-9H11";

export const GROUPS = {
  length: [
    sign("whole", { text: "5 – – –" }, setLength(0, 3)),
    sign("dottedHalf", { text: "5 – –" }, setLength(0, 2)),
    sign("half", { text: "5 –" }, setLength(0, 1)),
    sign("quarter", { text: "5" }, setLength(0, 0)),
    sign("eighth", { text: "5", line: "M-5 8H5" }, setLength(1, 0)),
    sign("sixteenth", { text: "5", line: "M-5 8H5M-5 11H5" }, setLength(2, 0)),
    sign("dot", { text: "5", dots: "M9 1h0" }, toggleSuffix(".", /\./)),
    sign("triplet", { text: "3", line: "M-14 5Q-12 -1 -6 -1M14 5Q12 -1 6 -1" }, bracket("(y", 3)),
  ],
  pitch: [
    sign("octaveUp", { text: "5", dots: "M0 -10h0" }, shiftOctave(1)),
    sign("octaveDown", { text: "5", dots: "M0 10h0" }, shiftOctave(-1)),
    sign("sharp", { shape: ACCIDENTALS.sharp }, toggleSuffix("#", ACCIDENTAL)),
    sign("flat", { shape: ACCIDENTALS.flat }, toggleSuffix("$", ACCIDENTAL)),
    sign("natural", { shape: ACCIDENTALS.natural }, toggleSuffix("=", ACCIDENTAL)),
    sign("slur", { text: "5 6", line: "M-7 -8Q0 -15 7 -8" }, bracket("(", 2)),
    sign("tie", { text: "5 5", line: "M-7 -8Q0 -15 7 -8" }, toggleSuffix("_", /_/)),
    sign("grace", { text: "⁶5", line: "M-8 2H-2" }, toggleGrace),
  ],
  notes: [
    ...(["do", "re", "mi", "fa", "sol", "la", "si"] as const).map((name, index) =>
      sign(name, { text: `${index + 1}` }, append(`${index + 1}`)),
    ),
    sign("rest", { text: "0" }, append("0")),
  ],
  barlines: [
    sign("barline", { line: "M0 -9v18" }, setBarline("|")),
    sign("double", { line: "M-2 -9v18M2 -9v18" }, setBarline("||/")),
    sign("final", { line: `M-3 -9v18${THICK(1)}` }, setBarline("||")),
    sign("repeatStart", { line: `${THICK(-5)}M1 -9v18`, dots: "M5 -3h0M5 3h0" }, setBarline("|:")),
    sign("repeatEnd", { line: `${THICK(3)}M-1 -9v18`, dots: "M-5 -3h0M-5 3h0" }, setBarline(":|")),
    sign("firstEnding", { text: "1.", line: BRACKET }, onBarline('["1"', "opens")),
    sign("secondEnding", { text: "2.", line: BRACKET }, onBarline('["2"', "opens")),
    sign("endingEnd", { line: "M-11 -9H11V7" }, onBarline("]", "closes")),
  ],
  roadMap: [
    sign("segno", { shape: SEGNO }, onBarline("&hs", "opens")),
    sign("dalSegno", { text: "D.S." }, onBarline("&ds", "closes")),
    sign("daCapo", { text: "D.C." }, onBarline("&dc", "closes")),
    sign("fine", { text: "Fine" }, onBarline("&fine", "closes")),
    sign("toCoda", { shape: CODA }, onBarline("&tocoda", "closes")),
    sign("coda", { shape: CODA }, onBarline("&coda", "opens")),
    sign("rit", { text: "rit." }, toggleMark(["&rit"])),
    sign("aTempo", { text: "a t." }, toggleMark(["&atempo"])),
  ],
  ornaments: marks({
    fermata: "&yc",
    trill: "&cy &tr",
    inverted_mordent: "&sby",
    mordent: "&xby",
    staccato: "&dy",
    accent: "&zy",
    tenuto: "&bc",
    breath: "&hx",
  }),
  dynamics: [
    ...marks(
      { pp: "", p: "", mp: "", mf: "", f: "", ff: "", sf: "", ppp: "", fff: "" },
      { alone: true },
    ),
    ...marks({ crescendo: "< &cresc", diminuendo: "> &dim" }, { alone: true }),
    sign("hairpin_end", { line: "M-9 0L6 -5M-9 0L6 5M9 -8v16" }, toggleMark(["!"])),
  ],
  strokes: marks(
    {
      tuo: "&tuo 托",
      pi: "&pi 劈",
      mo: "&mo 抹",
      tiao: "&tiao 挑",
      gou: "&gou 勾",
      ti: "&ti 剔",
      da: "&da 打",
      zhai: "&zhai 摘",
      dacuo: "&dacuo 大撮",
      xiaocuo: "&xiaocuo 小撮",
      lian: "&lian 连",
    },
    { alone: true },
  ),
  techniques: marks({
    tremolo: "&yaozhi 摇指",
    huazhi: "&huazhi 花指",
    lunzhi: "&lunzhi 轮指",
    saoxian: "&saoxian 扫弦",
    arpeggio: "&payin 琶音",
    glissando_up: "&shanggua 上刮",
    glissando_down: "&xiagua 下刮",
    press: "&anyin 按音",
    slide_up: "&shy 上滑音",
    slide_down: "&xhy 下滑音",
    slide_return: "&hhy 回滑音",
    vibrato: "&rouxian 揉弦 颤音",
    dab: "&dianyin 点音",
    harmonic: "&fanyin 泛音",
  }),
  fingers: FINGERS.map((finger) => {
    const rivals = FINGERS.map((each) => `&${each}`);
    return sign(`finger${finger}`, { text: finger }, toggleMark([`&${finger}`], rivals));
  }),
} satisfies Record<keyof typeof strings.groups, Sign[]>;
