import { useTranslation } from "react-i18next";
import { countAt, eightAt, type Chart } from "../chart";
import { chordLabel } from "../naming";
import classes from "./Player.module.css";
import { useRehearsed, type Rehearsal } from "./Rehearsal";
import { placed, Playhead, Wave } from "./Wave";

/** A chord that only laps over from the next eight has no room for its name. */
const LEAST_CHORD_SHARE = 0.06;

interface Props {
  id: string;
  chart: Chart;
  rehearsal: Rehearsal;
}

/** The eight that is playing, beat by beat. It turns like a page, which is easier to read from afar than a scroll. */
export function CloseUp({ id, chart, rehearsal }: Props) {
  const { t } = useTranslation();
  const eight = useRehearsed(rehearsal, ({ timeS }) => eightAt(chart, timeS));
  const now = useRehearsed(rehearsal, ({ timeS }) => countAt(chart, timeS));
  const { start_s, end_s, beats_s } = eight;
  const chords = chart.chords.filter(
    (chord) =>
      Math.min(chord.end_s, end_s) - Math.max(chord.start_s, start_s) >
      LEAST_CHORD_SHARE * (end_s - start_s),
  );
  return (
    <div className={classes.closeUp}>
      <div className={classes.beats} role="group" aria-label={t("dance.player.counts")}>
        <Wave id={id} start_s={start_s} end_s={end_s} />
        {beats_s.map((beatS, index) => (
          <button
            key={index}
            type="button"
            style={placed({ start_s: beatS, end_s: beats_s[index + 1] ?? end_s }, eight)}
            data-downbeat={chart.downbeats_s.includes(beatS) || undefined}
            data-now={eight.first_count + index === now || undefined}
            onClick={() => rehearsal.seek(beatS)}
          >
            {eight.first_count + index}
          </button>
        ))}
        <Playhead rehearsal={rehearsal} shown={eight} />
      </div>
      <div className={classes.chords} role="group" aria-label={t("dance.player.chords")}>
        {chords.map((chord) => (
          <span key={chord.start_s} style={placed(chord, eight)}>
            {chordLabel(chord.label)}
          </span>
        ))}
      </div>
    </div>
  );
}
