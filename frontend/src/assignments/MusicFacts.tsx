import { Anchor, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { namesOf } from "../library/naming";
import { usePiece } from "../library/pieces";
import { sheetQuery } from "../library/versions";
import { partsQuery, type Assignment } from "./assignments";
import { hasNoOnePart } from "./kinds";

interface Props {
  assignment: Assignment;
  version: NonNullable<Assignment["version"]>;
}

/** The kind, piece, part, bars and tempo that were set: a choir's four assignments may differ in nothing else. */
export function MusicFacts({ assignment, version }: Props) {
  const { t, i18n } = useTranslation();
  const piece = usePiece(version.piece).data;
  const { part, line, first_bar: first, last_bar: last, speed } = assignment;
  const parts = useQuery(partsQuery(version.id)).data?.parts;
  const bars = useQuery(sheetQuery(version.id)).data?.bars;
  if (!parts || !bars) return null;
  const percent = Math.round(100 * speed);
  const allParts = hasNoOnePart(assignment.kind);
  const facts = [
    !allParts &&
      parts.length > 1 &&
      assignment.other_hand === null &&
      (parts[part]?.name || t("assignments.form.partNumber", { number: String(part + 1) })),
    !allParts && line !== null && t("assignments.form.lineNumber", { number: String(line + 1) }),
    (first ?? last)
      ? t("assignments.form.bars", { first: String(first ?? 1), last: String(last ?? bars.length) })
      : t("assignments.wholePiece"),
    percent !== 100 && t("assignments.atSpeed", { percent: String(percent) }),
  ];
  return (
    <Text fw={500}>
      {t(`assignments.kinds.${assignment.kind}.name`)} ·{" "}
      {piece && (
        <>
          <Anchor
            component={Link}
            to={`/library/${piece.id}?version=${version.number}`}
            inherit
            underline="always"
          >
            {namesOf(piece, i18n.language).title}
          </Anchor>
          {" · "}
        </>
      )}
      {facts.filter(Boolean).join(" · ")}
    </Text>
  );
}
