import { Notation, type NotationProps } from "../notation/Notation";
import { placeOfNote, writtenBeats } from "./places";
import type { Player } from "./Player";
import { usePlayerState } from "./usePlayer";

export interface FollowedProps extends NotationProps {
  player: Player;
}

/** Notation whose cursor follows a player. A `cursor` of your own is shown while it is stopped. */
export function FollowedNotation({ player, cursor, ...notation }: FollowedProps) {
  const beats = usePlayerState(player, ({ status, beats, timeline }) => {
    const resting = status === "stopped" && (cursor || beats === 0);
    return timeline && !resting ? writtenBeats(notation.sheet, timeline, beats) : undefined;
  });
  return <Notation {...notation} cursor={beats === undefined ? cursor : { beats }} />;
}

/** Moves the player to a note: on the pass that is nearest to where it is, if the note is repeated. */
export function seekToNote({ player, sheet }: Pick<FollowedProps, "player" | "sheet">, id: string) {
  const { timeline, beats } = player.state;
  const place = placeOfNote(sheet, id);
  const found = place && timeline?.beatsOf(place.position, place.atBeats, beats);
  if (found !== undefined) player.seek(found);
}
