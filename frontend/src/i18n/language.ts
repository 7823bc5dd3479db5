import i18next from "i18next";
import { initReactI18next } from "react-i18next";

export const LANGUAGES = {
  zh: {
    name: "中文",
    tag: "zh-Hans",
    first: () => import("./first/zh"),
    all: () => import("./zh"),
  },
  en: { name: "English", tag: "en", first: () => import("./first/en"), all: () => import("./en") },
};
export type Language = keyof typeof LANGUAGES;

const STORAGE_KEY = "mused-language";

/** The first of these BCP 47 tags that MusEd speaks. */
export function pickLanguage(tags: readonly string[]): Language {
  const spoken = tags.map((tag) => tag.split("-")[0] ?? "").find((code) => code in LANGUAGES);
  return (spoken ?? "en") as Language;
}

export function currentLanguage(): Language {
  return i18next.language as Language;
}

/** A visit starts with only the strings of the first pages: the login, the homework list and the hum page. */
let extent: "first" | "all" = "first";
const languagesUsed = new Set<Language>();

async function download(language: Language): Promise<void> {
  languagesUsed.add(language);
  for (const [namespace, strings] of Object.entries(await LANGUAGES[language][extent]())) {
    i18next.addResourceBundle(language, namespace, strings);
  }
}

/** Any other page waits for this, and so does a refusal by the server. */
export async function loadAllStrings(): Promise<void> {
  extent = "all";
  await Promise.all([...languagesUsed].map(download));
}

/** Downloads a language, shows it, and remembers it for the next visit's login page. */
export async function setLanguage(language: Language): Promise<void> {
  await download(language);
  await i18next.changeLanguage(language);
  document.documentElement.lang = LANGUAGES[language].tag;
  try {
    localStorage.setItem(STORAGE_KEY, language);
  } catch {
    // A full storage must not keep the page from starting.
  }
}

export async function startTranslating(): Promise<void> {
  await i18next.use(initReactI18next).init({
    resources: {},
    fallbackLng: false,
    interpolation: { escapeValue: false }, // React escapes.
  });
  await setLanguage(
    pickLanguage([localStorage.getItem(STORAGE_KEY) ?? "", ...navigator.languages]),
  );
}
