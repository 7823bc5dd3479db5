import { useQuery } from "@tanstack/react-query";
import type { Assigned } from "../../feedback/assigned";
import { stringsQuery } from "../../fingering/requests";
import { StringsDock } from "../../fingering/StringsDock";
import type { Player } from "../../player/Player";

/** The diagram is drawn in the piece's own tuning. In any other, it would point at the wrong strings. */
export function Strings(props: { assignment: Assigned; version: number; player: Player }) {
  const { assignment, version, player } = props;
  const tuning = useQuery(stringsQuery(version)).data?.stringing.tuning;
  return tuning === assignment.options.tuning && <StringsDock version={version} player={player} />;
}
