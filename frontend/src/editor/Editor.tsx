import { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useDebouncedValue } from "@mantine/hooks";
import { useEffect, useRef, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Player } from "../player/Player";
import { usePlayer } from "../player/usePlayer";
import { Banners } from "./Banners";
import classes from "./Editor.module.css";
import { LiveNotation } from "./LiveNotation";
import { Palette } from "./palette/Palette";
import { Problems } from "./Problems";
import { usePlaybackOf } from "./requests";
import type { Session } from "./Session";
import { useSessionState } from "./useSessionState";
import { useVisibleArea } from "./useVisibleArea";

/** The sound is fetched in a pause, so that it never holds up the notation. */
const TYPING_PAUSE_MS = 700;

interface Props {
  session: Session;
  offersTemplates: boolean;
  /** Names the text, and saves it. */
  header: (player: Player) => ReactNode;
}

export function Editor({ session, offersTemplates, header }: Props) {
  const player = usePlayer();
  useVisibleArea(session.view);
  return (
    <>
      {header(player)}
      <Banners {...{ session, offersTemplates }} />
      <div className={classes.panes}>
        <div className={classes.writing}>
          <Palette view={session.view} />
          <TextBox view={session.view} />
          <Problems session={session} />
        </div>
        <LiveNotation {...{ session, player }} />
      </div>
      <Sound {...{ session, player }} />
    </>
  );
}

function TextBox({ view }: { view: EditorView }) {
  const label = useTranslation().t("editor.text");
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.append(view.dom);
    const named = EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" });
    view.dispatch({ effects: StateEffect.appendConfig.of(named) });
    return () => view.dom.remove();
  }, [view, label]);
  return <div ref={box} className={classes.text} />;
}

/** Keeps the player supplied with what has been typed. */
function Sound({ session, player }: { session: Session; player: Player }) {
  const [text] = useDebouncedValue(useSessionState(session, "good")?.text, TYPING_PAUSE_MS);
  const playback = usePlaybackOf(text).data;
  useEffect(() => playback && player.load(playback), [player, playback]);
  return null;
}
