import { Button, Group, Paper, Stack, Text } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams, useSearchParams } from "react-router";
import type { Piece, Schemas } from "../api/types";
import { DeleteDialog } from "../app/Dialog";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { formatClock } from "../i18n/format";
import { PianoRoll } from "../player/PianoRoll";
import { PlayButton } from "../player/PlayButton";
import { usePlayback } from "../player/usePlayback";
import { bylineOf, namesOf } from "./naming";
import { deletePiece, usePiece } from "./pieces";

export function PiecePage() {
  const { t, i18n } = useTranslation();
  const query = usePiece(Number(useParams().id));
  return (
    <Loaded query={query}>
      {(piece) => (
        <Page
          title={namesOf(piece, i18n.language).title}
          lead={bylineOf(piece, i18n.language)}
          back={{ to: "/library", label: t("app.sections.library") }}
        >
          <Tune piece={piece} />
          {piece.may_change && <DeletePiece piece={piece} />}
        </Page>
      )}
    </Loaded>
  );
}

function Tune({ piece }: { piece: Schemas["PieceDetail"] }) {
  const { t, i18n } = useTranslation();
  const playback = usePlayback(piece.melody.notes);
  // A match links here with the place where the hum began.
  const [params] = useSearchParams();
  const atS = Number(params.get("at")) || null;
  const cursorS = playback.timeS ?? atS;
  return (
    <Paper withBorder p="md">
      <Stack>
        <PianoRoll
          label={t("library.drawing", namesOf(piece, i18n.language))}
          {...piece.melody}
          cursorS={cursorS}
          height={240}
          minPxPerS={48}
        />
        <Group justify="space-between">
          <PlayButton playback={playback} fromS={atS ?? 0}>
            {atS && t("player.playFromHere")}
          </PlayButton>
          <Text size="sm" c="dimmed">
            {formatClock(cursorS ?? 0)} / {formatClock(piece.duration_s)}
          </Text>
        </Group>
      </Stack>
    </Paper>
  );
}

function DeletePiece({ piece }: { piece: Piece }) {
  const { t, i18n } = useTranslation();
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant="subtle"
        color="red"
        ml="auto"
        leftSection={<Trash2 size={16} />}
        onClick={() => setAsking(true)}
      >
        {t("app.delete")}
      </Button>
      {asking && (
        <DeleteDialog
          title={t("library.delete.title")}
          onClose={() => setAsking(false)}
          onDelete={() => deletePiece(piece.id).then(() => navigate("/library", { replace: true }))}
        >
          {t("library.delete.warning", namesOf(piece, i18n.language))}
        </DeleteDialog>
      )}
    </>
  );
}
