import { NativeSelect, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import { Loaded } from "../../app/Loaded";
import { PowerWords } from "../PowerWords";
import { STUDIES } from "../studies";
import type { DesignFields } from "./design";

/** In standard deviations. The first three are Cohen's. */
export const EFFECTS = { small: 0.2, medium: 0.5, large: 0.8, huge: 1.2 };

export function PowerFields({ design, change }: DesignFields) {
  const { t } = useTranslation();
  const { classrooms, scheme, effect_size, arms } = design;
  const groups = arms.flatMap((arm) => arm.groups);
  const query = { classrooms, scheme, effect_size, groups, arms: arms.length };
  const power = useQuery({
    queryKey: [STUDIES, "power", query],
    queryFn: () => bodyOf(api.GET("/api/studies/power", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const choices = (Object.keys(EFFECTS) as (keyof typeof EFFECTS)[]).map((name) => ({
    value: String(EFFECTS[name]),
    label: `${t(`studies.power.effects.${name}`)} (d = ${EFFECTS[name]})`,
  }));
  const isListed = Object.values(EFFECTS).includes(effect_size);
  return (
    <>
      <NativeSelect
        label={t("studies.power.effect")}
        description={t("studies.power.effectAdvice")}
        data={isListed ? choices : [...choices, String(effect_size)]}
        value={effect_size}
        onChange={({ target }) => change({ effect_size: Number(target.value) })}
      />
      {classrooms.length ? (
        <Loaded query={power}>{(found) => <PowerWords {...found} />}</Loaded>
      ) : (
        <Text c="dimmed">{t("studies.power.noClass")}</Text>
      )}
    </>
  );
}
