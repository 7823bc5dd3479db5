import { Badge, Button, Group, SimpleGrid, Text } from "@mantine/core";
import { Lock, Plus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { TEACHING, useUser } from "../accounts/session";
import type { Piece } from "../api/types";
import { Listing } from "../app/Listing";
import { Page } from "../app/Page";
import { Row } from "../app/Rows";
import { SectionLink } from "../app/SectionLink";
import { formatClock } from "../i18n/format";
import { FilterBar } from "./FilterBar";
import { useFilters } from "./filters";
import { bylineOf, keyLabel, namesOf } from "./naming";
import { usePieces } from "./pieces";

export function LibraryPage() {
  const { t } = useTranslation();
  const user = useUser();
  const filters = useFilters();
  const pieces = usePieces();
  return (
    <Page
      title={t("app.sections.library")}
      lead={pieces.data ? t("library.count", { count: pieces.data.count }) : "\u00a0"}
      actions={TEACHING.includes(user.role) && <Additions />}
    >
      <SimpleGrid minColWidth={260} autoFlow="auto-fit" spacing="xs">
        <SectionLink name="guzheng" />
        <SectionLink name="dance" />
      </SimpleGrid>
      <FilterBar />
      <Listing
        label={t("app.sections.library")}
        query={pieces}
        empty={t(filters.count ? "library.filters.nothing" : "library.empty")}
      >
        {(piece) => <PieceRow key={piece.id} piece={piece} />}
      </Listing>
    </Page>
  );
}

function Additions() {
  const { t } = useTranslation();
  return (
    <Group gap="xs">
      <Button component={Link} to="/library/import" variant="default" px="sm">
        {t("library.import.open")}
      </Button>
      <Button component={Link} to="/library/new" px="xs" leftSection={<Plus size={16} />}>
        {t("library.new")}
      </Button>
    </Group>
  );
}

function PieceRow({ piece }: { piece: Piece }) {
  const { t, i18n } = useTranslation();
  const facts = [
    piece.scoring !== "melody" && t(`library.scorings.${piece.scoring}`),
    piece.key && `${keyLabel(piece.key)} ${piece.metre}`,
    bylineOf(piece, i18n.language),
  ];
  return (
    <Row
      to={`/library/${piece.id}`}
      title={namesOf(piece, i18n.language).title}
      detail={
        <Text inherit truncate>
          {facts.filter(Boolean).join(" · ")}
        </Text>
      }
      after={
        <>
          {!piece.shared && (
            <Badge color="gray" leftSection={<Lock size={11} />}>
              {t("library.private")}
            </Badge>
          )}
          <Text size="sm" c="dimmed">
            {formatClock(piece.duration_s)}
          </Text>
        </>
      }
    />
  );
}
