import { Button, Group, Input, NavLink, Paper, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useRef, useState, type Dispatch, type SetStateAction } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../app/Loaded";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at } from "../../classrooms/classes";
import { bylineOf, namesOf } from "../../library/naming";
import { usePiece } from "../../library/pieces";
import { partsQuery } from "../assignments";
import { kindFor, KINDS } from "../kinds";
import { WHOLE_PIECE, type Draft, type Fields } from "./draft";

const SHOWN = 5;
const TYPING_PAUSE_MS = 200;

/** Puts a piece in the draft, set to the line with the tune. It lends its title until one is typed. */
export function usePicking(setDraft: Dispatch<SetStateAction<Draft>>) {
  const { i18n } = useTranslation();
  const lent = useRef("");
  return useMutation({
    async mutationFn({ piece, version }: { piece: number; version?: number }) {
      const found = await bodyOf(api.GET("/api/pieces/{id}", { params: at({ id: piece }) }));
      const id = version ?? (found.versions[0] as Schemas["Version"]).id;
      const { parts } = await queryClient.fetchQuery(partsQuery(id));
      const part = parts.findIndex(({ has_tune }) => has_tune);
      const [earlier, { title }] = [lent.current, namesOf(found, i18n.language)];
      lent.current = title;
      const kindOf = (draft: Draft) => kindFor(parts[part]?.instrument, draft.kind);
      setDraft((draft) => ({
        ...draft,
        ...WHOLE_PIECE,
        ...topLineOf(parts, part),
        version: { id, piece },
        kind: kindOf(draft),
        // A tuning belongs to the piece that it was chosen for.
        options:
          kindOf(draft) === draft.kind
            ? { ...draft.options, tuning: undefined }
            : { tolerance_cents: draft.options.tolerance_cents },
        title: draft.title && draft.title !== earlier ? draft.title : title,
      }));
    },
  });
}

export function topLineOf(parts: Schemas["PartChoice"][], part: number) {
  return { part, line: (parts[part]?.sung_lines ?? 1) > 1 ? 0 : null };
}

interface Props extends Fields {
  picking: ReturnType<typeof usePicking>;
  isSettled: boolean;
}

export function PiecePicker({ draft, change, picking, isSettled }: Props) {
  const { t } = useTranslation();
  const isOptional = KINDS[draft.kind].piece === "optional";
  const label = t(isOptional ? "assignments.form.optionalPiece" : "assignments.form.piece");
  if (!draft.version) {
    return (
      !isSettled && (
        <Stack gap={6}>
          <PieceSearch
            label={label}
            eager={!isOptional}
            onPick={(piece) => picking.mutate({ piece })}
          />
          <ProblemAlert problem={picking.error} />
        </Stack>
      )
    );
  }
  return (
    <Input.Wrapper
      size="md"
      label={label}
      labelElement="div"
      description={isSettled && t("assignments.form.settled")}
    >
      <Group justify="space-between" wrap="nowrap">
        <PieceName id={draft.version.piece} />
        {!isSettled && (
          <Button
            variant="default"
            flex="none"
            onClick={() => change({ ...WHOLE_PIECE, version: null })}
          >
            {t("assignments.form.otherPiece")}
          </Button>
        )}
      </Group>
    </Input.Wrapper>
  );
}

function PieceName({ id }: { id: number }) {
  const { i18n } = useTranslation();
  const { data } = usePiece(id);
  return <Text size="lg">{data && namesOf(data, i18n.language).title}</Text>;
}

/** An `eager` one offers pieces before anything is typed. */
function PieceSearch(props: { label: string; eager: boolean; onPick: (id: number) => void }) {
  const { t, i18n } = useTranslation();
  const [text, setText] = useState("");
  const [q] = useDebouncedValue(text.trim(), TYPING_PAUSE_MS);
  const query = { q, page_size: SHOWN };
  const pieces = useQuery({
    queryKey: ["pieces", query],
    queryFn: ({ signal }) => bodyOf(api.GET("/api/pieces", { params: { query }, signal })),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <TextInput
        type="search"
        label={props.label}
        placeholder={t("assignments.form.search")}
        leftSection={<Search size={18} />}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      {(props.eager || q) && (
        <Loaded query={pieces}>
          {({ results }) => (
            <Paper withBorder p={4}>
              {results.map((piece) => (
                <NavLink
                  key={piece.id}
                  component="button"
                  type="button"
                  noWrap
                  label={namesOf(piece, i18n.language).title}
                  description={bylineOf(piece, i18n.language)}
                  onClick={() => props.onPick(piece.id)}
                />
              ))}
              {!results.length && (
                <Text p="xs" c="dimmed">
                  {t("app.nothingFound", { q })}
                </Text>
              )}
            </Paper>
          )}
        </Loaded>
      )}
    </>
  );
}
