import { Button, Group, Input, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useRef, useState, type Dispatch, type SetStateAction } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import { queryClient } from "../../api/queryClient";
import type { Schemas } from "../../api/types";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at } from "../../classrooms/classes";
import { bylineOf, namesOf } from "../../library/naming";
import { findPieces, usePiece } from "../../library/pieces";
import { partsQuery } from "../assignments";
import { kindFor, KINDS } from "../kinds";
import { WHOLE_PIECE, type Draft, type Fields } from "./draft";
import { SearchField } from "./SearchField";

/** Puts a piece in the draft, set to the line with the tune. It lends its title until one is typed. */
export function usePicking(setDraft: Dispatch<SetStateAction<Draft>>) {
  const { i18n } = useTranslation();
  const lent = useRef("");
  return useMutation({
    async mutationFn({ piece, version }: { piece: number; version?: number }) {
      const found = await bodyOf(api.GET("/api/pieces/{id}", { params: at({ id: piece }) }));
      const id = version ?? (found.versions[0] as Schemas["Version"]).id;
      const { parts, usual_tolerances_cents } = await queryClient.fetchQuery(partsQuery(id));
      const part = parts.findIndex(({ has_tune }) => has_tune);
      const [earlier, { title }] = [lent.current, namesOf(found, i18n.language)];
      lent.current = title;
      // Work that is not judged by pitch keeps its kind, whatever its piece.
      const kindOf = ({ kind }: Draft) =>
        kind in usual_tolerances_cents ? (kindFor(parts[part]?.instrument) ?? kind) : kind;
      setDraft((draft) => ({
        ...draft,
        ...WHOLE_PIECE,
        ...topLineOf(parts, part),
        version: { id, piece },
        kind: kindOf(draft),
        // A tuning, or who sings what, belongs to the piece that it was chosen for.
        options:
          kindOf(draft) === draft.kind
            ? { ...draft.options, tuning: undefined, voices: undefined }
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
  const { t, i18n } = useTranslation();
  // The search and the choice replace each other, and each takes the focus from the other.
  const [isChoosing, setChoosing] = useState(false);
  const isOptional = KINDS[draft.kind].piece === "optional";
  const label = t(isOptional ? "assignments.form.optionalPiece" : "assignments.form.piece");
  if (!draft.version) {
    return (
      !isSettled && (
        <Stack gap={6}>
          <SearchField
            label={label}
            placeholder={t("assignments.form.search")}
            eager={!isOptional}
            autoFocus={isChoosing}
            name="pieces"
            search={findPieces}
            describe={(piece) => ({
              label: namesOf(piece, i18n.language).title,
              description: bylineOf(piece, i18n.language),
            })}
            onPick={({ id }) => {
              setChoosing(true);
              picking.mutate({ piece: id });
            }}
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
            autoFocus={isChoosing}
            onClick={() => {
              setChoosing(true);
              change({ ...WHOLE_PIECE, version: null });
            }}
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
