import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { sheetQuery } from "../library/versions";
import { partsQuery, type Assignment } from "./assignments";
import { hasNoOnePart } from "./kinds";

/** Which part, bars and tempo were set: a choir's four assignments may differ in nothing else. */
export function MusicFacts({ assignment, version }: { assignment: Assignment; version: number }) {
  const { t } = useTranslation();
  const { part, line, first_bar: first, last_bar: last, speed } = assignment;
  const parts = useQuery(partsQuery(version)).data?.parts;
  const bars = useQuery(sheetQuery(version)).data?.bars;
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
  return <Text fw={500}>{facts.filter(Boolean).join(" · ")}</Text>;
}
