import type { Assigned } from "../../feedback/assigned";
import { StringsDock } from "../../fingering/StringsDock";
import type { Player } from "../../player/Player";

/** The string diagram, in the tuning that the assignment asks for. */
export function Strings(props: { assignment: Assigned; version: number; player: Player }) {
  const { assignment, version, player } = props;
  return (
    <StringsDock version={version} player={player} tuning={String(assignment.options.tuning)} />
  );
}
