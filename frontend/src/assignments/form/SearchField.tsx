import { NavLink, Paper, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../app/Loaded";

const SHOWN = 5;
const TYPING_PAUSE_MS = 200;

interface Props<Item> {
  label: string;
  placeholder: string;
  /** It offers some before anything is typed. */
  eager: boolean;
  /** What its results are filed under in the cache. */
  name: string;
  search: (
    query: { q: string; page_size: number },
    signal: AbortSignal,
  ) => Promise<{ results: Item[] }>;
  describe: (item: Item) => { label: string; description: string; disabled?: boolean };
  onPick: (item: Item) => void;
  autoFocus?: boolean;
  /** For when there is nothing to search. */
  empty?: ReactNode;
}

/** Finds the music that is to be set. */
export function SearchField<Item extends { id: number | string }>(props: Props<Item>) {
  const { t } = useTranslation();
  const [text, setText] = useState("");
  const [q] = useDebouncedValue(text.trim(), TYPING_PAUSE_MS);
  const query = { q, page_size: SHOWN };
  const found = useQuery({
    queryKey: [props.name, query],
    queryFn: ({ signal }) => props.search(query, signal),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <TextInput
        type="search"
        label={props.label}
        placeholder={props.placeholder}
        leftSection={<Search size={18} />}
        autoFocus={props.autoFocus}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      {(props.eager || q) && (
        <Loaded query={found}>
          {({ results }) => (
            <Paper withBorder p={4}>
              {results.map((item) => (
                <NavLink
                  key={item.id}
                  component="button"
                  type="button"
                  noWrap
                  {...props.describe(item)}
                  onClick={() => props.onPick(item)}
                />
              ))}
              {!results.length &&
                ((!q && props.empty) || (
                  <Text p="xs" c="dimmed">
                    {t("app.nothingFound", { q })}
                  </Text>
                ))}
            </Paper>
          )}
        </Loaded>
      )}
    </>
  );
}
