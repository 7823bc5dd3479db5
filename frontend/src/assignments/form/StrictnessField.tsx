import { NativeSelect, type ComboboxItem } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { partsQuery } from "../assignments";
import type { Draft, Fields } from "./draft";

/** In cents, once there is a piece, and if the kind judges pitch. */
export function useUsualTolerance({ version, kind }: Draft): number | undefined {
  const { data } = useQuery({ ...partsQuery(version?.id ?? 0), enabled: !!version });
  return data?.usual_tolerances_cents[kind];
}

export function StrictnessField({ draft, change }: Fields) {
  const { t } = useTranslation();
  const usual = useUsualTolerance(draft);
  if (!usual) return null;
  const tolerances = { gentle: 80, usual, strict: 40, exacting: 25 };
  const chosen = String(draft.options.tolerance_cents ?? usual);
  const names = Object.keys(tolerances) as (keyof typeof tolerances)[];
  const choices = names.map((name): ComboboxItem => {
    const cents = String(tolerances[name]);
    return { value: cents, label: t(`assignments.strictness.${name}`, { cents }) };
  });
  if (!choices.some(({ value }) => value === chosen))
    choices.push({ value: chosen, label: t("assignments.strictness.other", { cents: chosen }) });
  return (
    <NativeSelect
      label={t("assignments.strictness.label")}
      description={t("assignments.strictness.advice")}
      inputWrapperOrder={["label", "input", "description"]}
      data={choices}
      value={chosen}
      onChange={({ target }) =>
        change({ options: { ...draft.options, tolerance_cents: Number(target.value) } })
      }
    />
  );
}
