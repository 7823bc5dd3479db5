import { Checkbox, NativeSelect, SimpleGrid } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import type { Schemas } from "../api/types";
import { type Filters, useFilters } from "./filters";
import { useNames } from "./names";

export function FilterBar({ choices }: { choices: Schemas["CohortChoices"] }) {
  const { t } = useTranslation();
  const names = useNames();
  const navigate = useNavigate();
  const { filters, linkTo } = useFilters();
  const choose = (changes: Filters) => navigate(linkTo(changes), { preventScrollReset: true });
  const options = {
    term: choices.term,
    teacher: choices.teacher,
    classroom: choices.classroom.map(({ key, name, term }) => ({
      key,
      name: term ? `${name} · ${term}` : name,
    })),
    kind: choices.kind.map((key) => ({ key, name: names.kind(key) })),
  };
  // What a new choice might contradict.
  const cleared: Record<keyof typeof options, Filters> = {
    term: { classroom: "", student: "" },
    teacher: { classroom: "", student: "" },
    classroom: { term: "", teacher: "", student: "" },
    kind: {},
  };
  return (
    <>
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs" verticalSpacing="xs">
        {(["term", "teacher", "classroom", "kind"] as const).map((name) => (
          <NativeSelect
            key={name}
            aria-label={t(`cohorts.part.${name}`)}
            value={filters[name] ?? ""}
            onChange={({ currentTarget: { value } }) =>
              choose({ ...(value ? cleared[name] : {}), [name]: value })
            }
            data={[
              { value: "", label: t(`cohorts.all.${name}`) },
              ...options[name].map(({ key, name }) => ({ value: key, label: name })),
            ]}
          />
        ))}
      </SimpleGrid>
      <Checkbox
        label={t("gradebook.past")}
        checked={filters.past === "true"}
        onChange={(event) => choose({ past: event.currentTarget.checked ? "true" : "" })}
      />
    </>
  );
}
