import { Button } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Loaded } from "../app/Loaded";
import type { Player } from "../player/Player";
import { usePlayerState } from "../player/usePlayer";
import classes from "./Fingering.module.css";
import { stringsQuery } from "./requests";
import { StringDiagram } from "./StringDiagram";

interface Props {
  version: number;
  player: Player;
  /** Such as "G". By default, the piece's own. */
  tuning?: string;
}

/** Offers the string diagram if the music has a guzheng part. Put it straight after the notation, in the same box. */
export function StringsDock({ version, player, tuning }: Props) {
  const { t } = useTranslation();
  const [shown, setShown] = useLocalStorage({
    key: "mused-strings",
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const hasGuzheng = usePlayerState(
    player,
    ({ timeline }) => !!timeline?.playback.parts.some((part) => part.instrument === "guzheng"),
  );
  const query = useQuery({ ...stringsQuery(version, tuning), enabled: hasGuzheng && shown });
  if (!hasGuzheng) return null;
  return (
    <div className={classes.dock} data-strings={shown || undefined}>
      {shown && (
        <Loaded query={query}>{(strings) => <StringDiagram player={player} {...strings} />}</Loaded>
      )}
      <Button variant="subtle" size="compact-sm" onClick={() => setShown(!shown)}>
        {t(shown ? "fingering.diagram.hide" : "fingering.diagram.show")}
      </Button>
    </div>
  );
}
