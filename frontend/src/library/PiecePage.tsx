import { Alert, Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { History } from "lucide-react";
import { useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Link, useParams, useSearchParams } from "react-router";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { StringsDock } from "../fingering/StringsDock";
import { PieceTraining } from "../humming/PieceTraining";
import type { Sheet } from "../notation/sheet";
import { MusicStand } from "../player/MusicStand";
import { ScorePlayer } from "../player/ScorePlayer";
import { usePlayer } from "../player/usePlayer";
import { bylineOf, GUZHENG_COURSE, namesOf } from "./naming";
import { PieceActions, type Shown } from "./PieceActions";
import { PieceSettings } from "./PieceSettings";
import { usePiece } from "./pieces";
import { musicXmlOf, playbackQuery, sheetQuery } from "./versions";

/** `?version=N` shows an earlier version, and `?bar=N` opens at a bar. */
export function PiecePage() {
  const query = usePiece(Number(useParams().id));
  return <Loaded query={query}>{(piece) => <PieceView piece={piece} />}</Loaded>;
}

function PieceView({ piece }: { piece: Schemas["PieceDetail"] }) {
  const { t, i18n } = useTranslation();
  const [params] = useSearchParams();
  const asked = piece.versions.find(({ number }) => number === Number(params.get("version")));
  const version = asked ?? (piece.versions[0] as Schemas["Version"]);
  const section = piece.collection === GUZHENG_COURSE ? "guzheng" : "library";
  return (
    <Page
      title={namesOf(piece, i18n.language).title}
      lead={bylineOf(piece, i18n.language)}
      back={{ to: `/${section}`, label: t(`app.sections.${section}`) }}
    >
      <PieceActions piece={piece} version={version} />
      {version.number !== piece.version && (
        <Alert role="note" icon={<History />}>
          {t("library.piece.older", { number: String(version.number) })}{" "}
          <Anchor component={Link} to={`/library/${piece.id}`} inherit underline="always">
            {t("library.piece.toLatest")}
          </Anchor>
        </Alert>
      )}
      <Music key={version.id} piece={piece} version={version} bar={Number(params.get("bar"))} />
      <PieceTraining piece={piece} />
      <PieceSettings piece={piece} version={version} />
    </Page>
  );
}

function Music({ piece, version: { id }, bar }: Shown & { bar: number }) {
  const sheet = useQuery(sheetQuery(id));
  const playback = useQuery(playbackQuery(id));
  const player = usePlayer(playback.data);
  useEffect(() => {
    const beats = player.state.timeline?.beatsOf(bar);
    if (beats !== undefined) player.seek(beats);
  }, [player, playback.data, bar]);
  // A melody from a list, or a MIDI file, has no title of its own to print.
  const titled = useMemo(
    () => sheet.data && { ...sheet.data, title: sheet.data.title || piece.title },
    [sheet.data, piece.title],
  );
  return (
    <Loaded query={sheet}>
      {() => (
        <>
          <ProblemAlert problem={playback.error} />
          <MusicStand>
            <ScorePlayer
              player={player}
              sheet={titled as Sheet}
              musicXml={() => musicXmlOf(id)}
              titles="print"
            />
            <StringsDock version={id} player={player} />
          </MusicStand>
        </>
      )}
    </Loaded>
  );
}
