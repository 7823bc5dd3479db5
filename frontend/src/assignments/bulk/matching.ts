/** Whose take a file is, from the student number or the name in its own name. */

import type { Person } from "../people";

/** A shorter number could as well be a day, an hour or the number of the take. */
const TELLING_DIGITS = 3;
const HAN = /\p{Script=Han}/u;

/** Numbers, words and single Chinese characters, without case, accents or full-width forms. */
function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/\d+|\p{Script=Han}|(?:(?!\p{Script=Han})\p{L})+/gu) ?? [];
}

const withoutZeros = (word: string) => word.replace(/^0+(?=\d)/, "");
const spaced = (words: string[]) => ` ${words.map(withoutZeros).join(" ")} `;

function hasNumber(words: string[], username: string): boolean {
  const own = wordsOf(username);
  const isShort = /^\d+$/.test(username) && withoutZeros(username).length < TELLING_DIGITS;
  if (isShort && words.filter((word) => /\d/.test(word)).length > 1 && words[0] !== username)
    return false;
  return own.length > 0 && spaced(words).includes(spaced(own));
}

function hasName(words: string[], name: string): boolean {
  const own = wordsOf(name);
  if (!own.length) return false;
  if (HAN.test(name)) return spaced(words).includes(spaced(own));
  const joined = [own, own.toReversed()].map((order) => order.join(""));
  return own.every((word) => words.includes(word)) || joined.some((one) => words.includes(one));
}

/** "王芳芳" in a file's name is not also about 王芳. */
function fullest(people: Person[], field: "name" | "username"): Person[] {
  const isPartOf = (short: string[], long: string[]) =>
    short.length < long.length && short.every((word) => long.includes(word));
  return people.filter(
    (one) => !people.some((other) => isPartOf(wordsOf(one[field]), wordsOf(other[field]))),
  );
}

/** One student is a match. Several are for the teacher to choose from, as when number and name disagree. */
export function candidatesFor(fileName: string, students: Person[]): Person[] {
  const words = wordsOf(fileName.replace(/\.\w{1,5}$/, ""));
  const numbered = students.filter(({ username }) => hasNumber(words, username));
  const named = students.filter(({ name }) => hasName(words, name));
  const [byNumber, byName] = [fullest(numbered, "username"), fullest(named, "name")];
  const byBoth = byNumber.filter((student) => named.includes(student));
  return byBoth.length ? byBoth : [...byNumber, ...byName];
}
