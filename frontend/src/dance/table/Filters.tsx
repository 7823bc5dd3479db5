import { Button, NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import { formatClock } from "../../i18n/format";
import { metreLabel, METRES, useStyleLabel } from "../naming";
import { useNameOf } from "../vocabularies/vocabularies";
import { FILTERS, useTableQuery } from "./query";

type Name = (typeof FILTERS)[number];

const TYPING_PAUSE_MS = 300;
const DURATIONS_S = [30, 60, 90, 120, 180, 240, 300, 600];

export function Filters() {
  const { t } = useTranslation();
  const { query, filterCount, choose } = useTableQuery();
  const chooseSoon = useDebouncedCallback(choose, TYPING_PAUSE_MS);
  const [clearings, setClearings] = useState(0);
  const [styleLabel, nameOf] = [useStyleLabel(), useNameOf()];
  const { data: { styles = [], tags = [] } = {} } = useQuery({
    queryKey: ["tracks", "filters"],
    queryFn: () => bodyOf(api.GET("/api/tracks/filters")),
  });

  const shared = (name: Name) => ({ label: t(`dance.filters.${name}`), labelProps: { fz: "sm" } });
  const select = (name: Name, options: [string | number, string][]) => (
    <NativeSelect
      {...shared(name)}
      data={[["", t("library.filters.any")] as const, ...options].map(([value, label]) => ({
        value: String(value),
        label,
      }))}
      value={query[name] ?? ""}
      onChange={(event) => choose({ [name]: event.currentTarget.value })}
    />
  );
  const number = (name: Name) => (
    <TextInput
      {...shared(name)}
      inputMode="numeric"
      maxLength={3}
      defaultValue={query[name]}
      onChange={({ currentTarget: { value } }) =>
        chooseSoon({ [name]: String(parseInt(value.normalize("NFKC").replace("-", "")) || "") })
      }
    />
  );
  const durations = DURATIONS_S.map((seconds): [number, string] => [seconds, formatClock(seconds)]);

  function clear() {
    choose(Object.fromEntries(FILTERS.map((name) => [name, ""])));
    setClearings(clearings + 1);
  }

  return (
    <SimpleGrid key={clearings} cols={{ base: 2, sm: 4 }} spacing="xs">
      {select(
        "style",
        styles.map((style) => [style, styleLabel(style)]),
      )}
      {select(
        "metre",
        METRES.map((metre) => [metre, metreLabel(metre)]),
      )}
      {number("slowest_bpm")}
      {number("fastest_bpm")}
      {select("shortest_s", durations)}
      {select("longest_s", durations)}
      {number("sections")}
      {select(
        "tag",
        tags.map((tag) => [tag.label, nameOf(tag)]),
      )}
      {filterCount > 0 && (
        <Button variant="subtle" px="xs" mr="auto" onClick={clear}>
          {t("library.filters.clear")}
        </Button>
      )}
    </SimpleGrid>
  );
}
