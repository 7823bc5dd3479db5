import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Fields } from "../../assignments/form/draft";

const TUNINGS = ["D", "G", "C", "F", "Bb", "A"];

export const keyOf = (tuning: unknown) => `1=${String(tuning).replace("Bb", "♭B")}`;

export function TuningField({ draft: { options }, change }: Fields) {
  const { t } = useTranslation();
  return (
    <NativeSelect
      label={t("guzhengExercise.tuning")}
      description={t("guzhengExercise.tuningAdvice")}
      inputWrapperOrder={["label", "input", "description"]}
      data={[
        { value: "", label: t("guzhengExercise.ownTuning") },
        ...TUNINGS.map((value) => ({ value, label: keyOf(value) })),
      ]}
      value={String(options.tuning ?? "")}
      onChange={({ target }) => change({ options: { ...options, tuning: target.value || null } })}
    />
  );
}
