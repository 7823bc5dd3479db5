import { Button, Skeleton } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Play, Square } from "lucide-react";
import { lazy, Suspense, useEffect, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { ProblemAlert } from "../app/ProblemAlert";
import { musicXmlOf, playbackQuery, sheetQuery } from "../library/versions";
import type { Player } from "../player/Player";
import { usePlayerState } from "../player/usePlayer";
import { barsAround, secondsAt } from "./excerpt";
import { PianoRoll } from "./PianoRoll";
import type { Location, Match } from "./searches";

// The result is shown without waiting for the code that draws notation.
const FollowedNotation = lazy(async () => ({
  default: (await import("../player/FollowedNotation")).FollowedNotation,
}));
/** About one line of jianpu with its key, so that little moves when it arrives. */
const NOTATION_PX = 130;

interface Props {
  match: Match;
  /** Undefined until it has been fetched. */
  location?: Location;
  player: Player;
}

export function HumDrawing({
  match,
  location,
  player,
  ...roll
}: Props & { label: string; height: number }) {
  const drawn = useMemo(
    () => ({
      ...barsAround(match.melody, match.start_s, match.end_s),
      contour: match.contour.times_s.map((timeS, index) => ({
        timeS,
        pitch: match.contour.pitches[index] ?? null,
      })),
    }),
    [match],
  );
  const cursorS = usePlayerState(player, ({ status, beats }) =>
    location && status === "playing" ? secondsAt(location.notes, beats) : null,
  );
  return <PianoRoll {...roll} {...drawn} cursorS={cursorS} minPxPerS={12} />;
}

export function MatchedBars({ match: { version }, location, player }: Props) {
  const sheet = useQuery(sheetQuery(version.id));
  const waiting = <Skeleton height={NOTATION_PX} animate={false} opacity={0.3} />;
  if (sheet.error) return <ProblemAlert problem={sheet.error} />;
  if (!sheet.data || !location) return waiting;
  return (
    <Suspense fallback={waiting}>
      {location.bars.map((bars) => (
        <FollowedNotation
          key={bars.first}
          player={player}
          sheet={sheet.data}
          musicXml={() => musicXmlOf(version.id)}
          bars={bars}
          parts={[location.part]}
          titles="never"
        />
      ))}
    </Suspense>
  );
}

/** Plays the piece on from the first note that was hummed. Its music is fetched only when asked for. */
export function PlayMatch({ match, location, player }: Props) {
  const { t } = useTranslation();
  const status = usePlayerState(player, (state) => state.status);
  const stopped = status === "stopped";
  const { data, error } = useQuery({ ...playbackQuery(match.version.id), enabled: !stopped });
  useEffect(() => data && player.load(data), [player, data]);
  useEffect(() => void (error && player.stop()), [player, error]);
  const Icon = stopped ? Play : Square;
  return (
    <>
      <Button
        variant="light"
        px="sm"
        leftSection={<Icon size={14} fill="currentColor" />}
        disabled={!location}
        onClick={() =>
          stopped ? player.play({ fromBeats: location?.notes[0]?.beats }) : player.stop()
        }
      >
        {t(stopped ? "player.playFromHere" : "player.stop")}
      </Button>
      <ProblemAlert problem={error} />
    </>
  );
}
