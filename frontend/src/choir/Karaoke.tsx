import { useEffect, useMemo, useRef } from "react";
import type { Schemas } from "../api/types";
import type { Player } from "../player/Player";
import { countUpTo, ROUNDING } from "../player/timeline";
import { usePlayerState } from "../player/usePlayer";
import classes from "./Choir.module.css";
import { linesOf, type Syllable } from "./lyrics";

interface Props {
  syllables: Schemas["SungSyllable"][];
  /** Where the player has the singer's first note. */
  firstBeats: number;
  player: Player;
}

/** The words, which light up as they are due. */
export function Karaoke({ syllables, firstBeats, player }: Props) {
  const lines = useMemo(() => linesOf(syllables, firstBeats), [syllables, firstBeats]);
  const all = useMemo(() => lines.flat(), [lines]);
  const due = usePlayerState(player, ({ status, beats }) =>
    status === "playing"
      ? all[countUpTo(all, beats + ROUNDING, ({ onsetBeats }) => onsetBeats) - 1]
      : undefined,
  );
  return (
    <div className={classes.karaoke}>
      {lines.map((line, index) => (
        <Line key={index} line={line} due={due} />
      ))}
    </div>
  );
}

function Line({ line, due }: { line: Syllable[]; due?: Syllable }) {
  const element = useRef<HTMLParagraphElement>(null);
  const isCurrent = !!due && line.includes(due);
  useEffect(() => {
    if (isCurrent) element.current?.scrollIntoView({ block: "center", behavior: "smooth" });
  }, [isCurrent]);
  return (
    <p ref={element}>
      {line.map((syllable, index) => (
        <span
          key={index}
          aria-current={syllable === due}
          data-sung={!!due && syllable.onsetBeats < due.onsetBeats}
        >
          {syllable.text}
        </span>
      ))}
    </p>
  );
}
