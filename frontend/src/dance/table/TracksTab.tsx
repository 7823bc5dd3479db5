import { Alert, Button, EmptyState, Group, Stack, Text } from "@mantine/core";
import { ListFilter, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, Navigate } from "react-router";
import { hasStatus } from "../../api/problem";
import { Pager, SearchBox, useListing } from "../../app/Listing";
import { Loaded } from "../../app/Loaded";
import { TableDownload } from "../../app/TableDownload";
import { Adding } from "./Adding";
import { Filters } from "./Filters";
import { PAGE_SIZE, useTableQuery, useTracks } from "./query";
import { TrackTable } from "./TrackTable";

export function TracksTab() {
  const { t } = useTranslation();
  const { query, filterCount } = useTableQuery();
  const { page, turnTo } = useListing();
  const tracks = useTracks(query);
  const [filtering, setFiltering] = useState(filterCount > 0);
  const [adding, setAdding] = useState(false);
  const isEmpty =
    tracks.data?.count === 0 && !tracks.isPlaceholderData && !Object.keys(query).length;
  if (isEmpty && !adding) setAdding(true);
  // The address names a page or a track that has gone.
  if (hasStatus(tracks.error, 404)) return <Navigate to="." replace />;

  return (
    <Stack gap="sm">
      <Group gap="xs" wrap="nowrap" display={isEmpty ? "none" : undefined}>
        <Stack flex={1}>
          <SearchBox label={t("dance.table.search")} />
        </Stack>
        <Button
          size="md"
          px="sm"
          variant={filterCount ? "light" : "default"}
          aria-label={t("library.filters.open")}
          aria-expanded={filtering}
          onClick={() => setFiltering(!filtering)}
        >
          <ListFilter size={18} /> {filterCount || ""}
        </Button>
        <Button
          size="md"
          px="sm"
          fz="sm"
          leftSection={<Plus size={16} />}
          aria-expanded={adding}
          onClick={() => setAdding(!adding)}
        >
          {t("dance.adding.open")}
        </Button>
      </Group>
      {isEmpty && <Text c="dimmed">{t("dance.table.empty")}</Text>}
      <Adding open={adding} />
      {filtering && <Filters />}
      {query.like && (
        <Alert py="xs">
          <Group justify="space-between" gap="xs">
            {t("dance.table.alike")}
            <Button component={Link} to="." variant="default">
              {t("dance.table.showAll")}
            </Button>
          </Group>
        </Alert>
      )}
      <Loaded query={tracks}>
        {({ count, results }) =>
          count === 0 ? (
            !isEmpty && <EmptyState py="lg" description={t("dance.table.nothing")} />
          ) : (
            <>
              <TrackTable tracks={results} />
              <Pager pages={Math.ceil(count / PAGE_SIZE)} page={page} onTurn={turnTo} />
              <Group gap="xs">
                <Text size="sm" c="dimmed" flex={1}>
                  {t("dance.table.count", { count })}{" "}
                  {results.some(({ tags }) => tags.some((tag) => !tag.confirmed)) &&
                    t("dance.table.guessed")}
                </Text>
                <TableDownload path="/api/tracks" query={query} />
              </Group>
            </>
          )
        }
      </Loaded>
    </Stack>
  );
}
