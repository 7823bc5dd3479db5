import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Waiting } from "../app/Loaded";
import { FollowedNotation, seekToNote } from "../player/FollowedNotation";
import type { Player } from "../player/Player";
import { Transport } from "../player/Transport";
import classes from "./Editor.module.css";
import { musicXmlOf } from "./requests";
import type { Session } from "./Session";
import { spanOfNote } from "./text/spans";
import { select } from "./text/view";
import { useSessionState } from "./useSessionState";

interface Props {
  session: Session;
  player: Player;
}

export function LiveNotation(props: Props) {
  const { t } = useTranslation();
  return (
    <section className={classes.reading} aria-label={t("editor.notation")}>
      <div className={classes.transport}>
        <Transport player={props.player} />
      </div>
      <div className={classes.notation}>
        <Music {...props} />
      </div>
    </section>
  );
}

function Music({ session, player }: Props) {
  const { t } = useTranslation();
  const good = useSessionState(session, "good");
  const error = useSessionState(session, "error");
  const notes = useSessionState(session, "caretNotes");
  if (!good) return error ? <Text c="dimmed">{t("editor.nothingYet")}</Text> : <Waiting />;
  const { sheet } = good.preview;

  function reach(id: string) {
    seekToNote({ player, sheet }, id);
    select(session.view, spanOfNote(session.view.state, id));
  }

  return (
    <FollowedNotation
      player={player}
      sheet={sheet}
      musicXml={() => musicXmlOf(good.text)}
      cursor={{ notes }}
      onNoteClick={reach}
    />
  );
}
