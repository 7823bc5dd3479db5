import { SegmentedControl } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { currentLanguage, LANGUAGES, type Language } from "./language";

export function LanguageSwitch({ onChange }: { onChange: (language: Language) => void }) {
  const { t } = useTranslation();
  return (
    <SegmentedControl
      aria-label={t("app.language")}
      value={currentLanguage()}
      onChange={(language) => onChange(language as Language)}
      data={Object.entries(LANGUAGES).map(([value, { name, tag }]) => ({
        value,
        label: <span lang={tag}>{name}</span>,
      }))}
    />
  );
}
