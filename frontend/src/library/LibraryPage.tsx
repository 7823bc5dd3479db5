import { Button, Text } from "@mantine/core";
import { FileUp } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { TEACHING, useUser } from "../accounts/session";
import { Listing, SearchBox } from "../app/Listing";
import { Page } from "../app/Page";
import { Row } from "../app/Rows";
import { formatClock } from "../i18n/format";
import { bylineOf, namesOf } from "./naming";
import { usePieces } from "./pieces";

export function LibraryPage() {
  const { t, i18n } = useTranslation();
  const user = useUser();
  const pieces = usePieces();
  return (
    <Page
      title={t("app.sections.library")}
      lead={pieces.data ? t("library.count", { count: pieces.data.count }) : "\u00a0"}
      actions={
        TEACHING.includes(user.role) && (
          <Button component={Link} to="/library/import" leftSection={<FileUp size={16} />}>
            {t("library.import.open")}
          </Button>
        )
      }
    >
      <SearchBox label={t("library.search")} />
      <Listing label={t("app.sections.library")} query={pieces} empty={t("library.empty")}>
        {(piece) => (
          <Row
            key={piece.id}
            to={`/library/${piece.id}`}
            title={namesOf(piece, i18n.language).title}
            detail={
              <Text inherit truncate>
                {bylineOf(piece, i18n.language)}
              </Text>
            }
            after={
              <Text size="sm" c="dimmed">
                {formatClock(piece.duration_s)}
              </Text>
            }
          />
        )}
      </Listing>
    </Page>
  );
}
