import { memo, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { keyLabel } from "../library/naming";
import type { Player } from "../player/Player";
import { usePlayerState } from "../player/usePlayer";
import type { Fingered } from "./notes";
import classes from "./StringDiagram.module.css";
import { degreeOf, plucksOf, soundingAt, touchesOf } from "./stringing";
import type { Pluck, Stringing, Touch } from "./stringing";

// As the player sees it: string 1 nearest, plucking to the right of the bridges and pressing to their left.
const [WIDTH, HEIGHT, SPACING] = [360, 184, 8];
const [LEFT_END, RIGHT_END] = [8, 314];
const PRESS_FROM_BRIDGE = 40;
const yOf = (string: number) => HEIGHT - 4 - SPACING * string;
const bridgeOf = (string: number) => 244 - 6 * string - 0.14 * string ** 2;
const isGreen = (string: number) => string % 5 === 3;

interface Props {
  player: Player;
  stringing: Stringing;
  notes: readonly Fingered[];
  /** Shown while the player is stopped. */
  resting?: Fingered;
}

/** The 21 strings, with the fingers and presses of whatever the player is sounding. */
export function StringDiagram({ player, stringing, notes, resting }: Props) {
  const { t } = useTranslation();
  const playback = usePlayerState(player, ({ timeline }) => timeline?.playback);
  const beats = usePlayerState(player, (state) =>
    state.status === "playing" ? state.beats : null,
  );
  const plucks = useMemo(
    () => (playback ? plucksOf(playback, notes, stringing) : []),
    [playback, notes, stringing],
  );
  const touches: (Touch & Partial<Pluck>)[] =
    beats !== null ? soundingAt(plucks, beats) : resting ? touchesOf(resting) : [];
  const tuning = keyLabel(stringing.tuning);
  return (
    <figure className={classes.diagram}>
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={t("fingering.diagram.label", { tuning })}
      >
        <Board stringing={stringing} />
        {touches.map((touch) => (
          <Touched key={`${touch.string} ${touch.onsetBeats}`} {...touch} />
        ))}
      </svg>
      <figcaption>{t("fingering.diagram.caption", { tuning })}</figcaption>
    </figure>
  );
}

const Board = memo(function Board({ stringing }: { stringing: Stringing }) {
  return (
    <>
      <rect className={classes.wood} width={RIGHT_END + 4} height={HEIGHT} rx={8} />
      {stringing.open_pitches.map((pitch, index) => {
        const string = index + 1;
        const { degree, octave } = degreeOf(pitch, stringing);
        // Three columns, so that each digit has room for its dots.
        const labelX = RIGHT_END + 12 + 13 * (index % 3);
        return (
          <g
            key={string}
            transform={`translate(0 ${yOf(string)})`}
            className={classes.string}
            data-green={isGreen(string) || undefined}
          >
            <line
              x1={LEFT_END}
              x2={RIGHT_END}
              strokeWidth={(isGreen(string) ? 1.1 : 0.6) + string / 30}
            />
            <path className={classes.bridge} d={`M${bridgeOf(string)} -3.5l3 7h-6z`} />
            <line className={classes.leader} x1={RIGHT_END + 4} x2={labelX - 4} />
            <text x={labelX}>{degree}</text>
            {Array.from({ length: Math.abs(octave) }, (_, dot) => (
              <circle key={dot} cx={labelX} cy={-Math.sign(octave) * (6 + 2.6 * dot)} r={0.9} />
            ))}
          </g>
        );
      })}
    </>
  );
});

function Touched({ string, finger, hand, pressed, onsetBeats, vibrato }: Touch & Partial<Pluck>) {
  const { t } = useTranslation();
  const bridge = bridgeOf(string);
  const pressX = bridge - PRESS_FROM_BRIDGE;
  return (
    <g transform={`translate(0 ${yOf(string)})`} className={classes.touched} data-string={string}>
      <line x1={bridge} x2={RIGHT_END} />
      {onsetBeats !== undefined && (
        <path
          className={classes.ringing}
          d={`M${bridge} 0Q${(bridge + RIGHT_END) / 2} 9 ${RIGHT_END} 0`}
        />
      )}
      {pressed && (
        <g className={classes.press} data-vibrato={vibrato || undefined}>
          <polyline points={`${LEFT_END},0 ${pressX},4 ${bridge},0`} />
          <path d={`M${pressX} 4l-7 -12h14z`} />
        </g>
      )}
      <g transform={`translate(${RIGHT_END - (hand === "left" ? 54 : 14 + 5 * (finger ?? 0))} 0)`}>
        <circle r={9} />
        <text>
          {hand === "left" ? t("fingering.diagram.left", { finger: String(finger) }) : finger}
        </text>
      </g>
    </g>
  );
}
