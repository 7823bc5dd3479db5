import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Fields } from "../../assignments/form/draft";
import { keyLabel } from "../../library/naming";
import { TUNINGS } from "../techniques";

export function TuningField({ draft: { options }, change }: Fields) {
  const { t } = useTranslation();
  return (
    <NativeSelect
      label={t("guzhengExercise.tuning")}
      description={t("guzhengExercise.tuningAdvice")}
      inputWrapperOrder={["label", "input", "description"]}
      data={[
        { value: "", label: t("guzhengExercise.ownTuning") },
        ...TUNINGS.map((value) => ({ value, label: keyLabel(value) })),
      ]}
      value={String(options.tuning ?? "")}
      onChange={({ target }) => change({ options: { ...options, tuning: target.value || null } })}
    />
  );
}
