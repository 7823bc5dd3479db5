import { Button, Checkbox, Group, NativeSelect, SimpleGrid, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { ListFilter } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { TEACHING, useUser } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import type { Piece } from "../api/types";
import { SearchBox } from "../app/Listing";
import { useCollectionTitle } from "./collections";
import { FACETS, useFilters } from "./filters";
import { keyLabel } from "./naming";

/** The search box, with the filters folded away until they are wanted. */
export function FilterBar() {
  const { t } = useTranslation();
  const { count, valueOf } = useFilters();
  const [open, setOpen] = useState(count > 0 || valueOf("order") !== "");
  return (
    <Stack gap="sm">
      <Group gap="xs" wrap="nowrap">
        <Stack flex={1}>
          <SearchBox label={t("library.search")} />
        </Stack>
        <Button
          size="md"
          px="sm"
          fz="sm"
          variant={count ? "light" : "default"}
          leftSection={<ListFilter size={16} />}
          rightSection={count || undefined}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {t("library.filters.open")}
        </Button>
      </Group>
      {open && <Filters />}
    </Stack>
  );
}

function Filters() {
  const { t } = useTranslation();
  const { role } = useUser();
  const { count, valueOf, choose, clear } = useFilters();
  const { data: inUse } = useQuery({
    queryKey: ["pieces", "filters"],
    queryFn: () => bodyOf(api.GET("/api/pieces/filters")),
  });
  const labels = {
    collection: useCollectionTitle(),
    scoring: (value: string) => t(`library.scorings.${value as Piece["scoring"]}`),
    key: keyLabel,
    metre: String,
  };
  // The chosen value stays on offer after its last piece has gone, so that the list explains itself.
  const optionsOf = (facet: (typeof FACETS)[number]) =>
    [...new Set(["", ...(inUse?.[facet] ?? []), valueOf(facet)])].map((value) => ({
      value,
      label: value ? labels[facet](value) : t("library.filters.any"),
    }));
  const orders = [
    { value: "", label: t("library.filters.byTitle") },
    { value: "newest", label: t("library.filters.newest") },
  ];

  return (
    <SimpleGrid cols={{ base: 2, md: 5 }} spacing="xs" style={{ alignItems: "end" }}>
      {[...FACETS, "order" as const].map((name) => (
        <NativeSelect
          key={name}
          label={t(`library.filters.${name}`)}
          labelProps={{ fz: "sm" }}
          data={name === "order" ? orders : optionsOf(name)}
          value={valueOf(name)}
          onChange={(event) => choose({ [name]: event.currentTarget.value })}
        />
      ))}
      {TEACHING.includes(role) && (
        <Checkbox
          py={10}
          label={t("library.filters.mine")}
          checked={valueOf("mine") === "true"}
          onChange={(event) => choose({ mine: event.currentTarget.checked ? "true" : "" })}
        />
      )}
      {count > 0 && (
        <Button variant="subtle" px="xs" mr="auto" onClick={clear}>
          {t("library.filters.clear")}
        </Button>
      )}
    </SimpleGrid>
  );
}
