import { useTranslation } from "react-i18next";
import classes from "./Signs.module.css";
import type { Finger, Motion, Way } from "./techniques";

/** Seen from above, with the player at the foot: the thumb is on the nearest and highest string. */
const FINGERS: Record<Finger, { x: number; y: number; path: string }> = {
  thumb: { x: 128, y: 86, path: "M174 118Q140 112 128 86" },
  index: { x: 150, y: 44, path: "M174 96Q156 74 150 44" },
  middle: { x: 174, y: 30, path: "M185 92Q176 64 174 30" },
  ring: { x: 198, y: 30, path: "M196 92Q199 64 198 30" },
};
const LITTLE_FINGER = "M206 98Q217 82 218 60";
const STRINGS_Y = [16, 30, 44, 58, 72, 86, 100];
const HEADS = { out: "M-4 -8L0 -14L4 -8", in: "M-4 8L0 14L4 8" };
const arrowOf = (way: Way) => `M0 -14V14${way === "both" ? HEADS.in + HEADS.out : HEADS[way]}`;
const bridgeX = (y: number) => 46 + y / 2;

/** A picture only: the words beside it say the same. */
export function HandDrawing({ right, left }: Motion) {
  const { t } = useTranslation();
  const fingers = Object.entries(FINGERS).map(([name, at]) => ({
    ...at,
    name,
    way: right[name as Finger],
  }));
  return (
    <svg viewBox="0 0 240 150" className={classes.drawing} aria-hidden>
      {STRINGS_Y.map((y) => (
        <g key={y}>
          <path className={classes.string} d={`M0 ${y}H240`} />
          <path className={classes.bridge} d={`M${bridgeX(y)} ${y - 4}l4 8h-8z`} />
        </g>
      ))}
      <g className={classes.hand}>
        <path d={LITTLE_FINGER} />
        {fingers.map(({ name, path, way }) => (
          <path key={name} d={path} data-active={way} />
        ))}
        <ellipse cx={190} cy={110} rx={25} ry={24} />
        <path d="M192 120L196 150" strokeWidth={32} />
        {left === "press" && <path d="M22 140Q20 108 32 86M34 140Q34 108 46 86" data-active />}
        {left === "press" && <ellipse cx={24} cy={140} rx={22} ry={20} />}
        {left === "touch" && <path d="M76 150Q84 112 104 86" data-active />}
      </g>
      {fingers.map(
        ({ name, x, y, way }) =>
          way && (
            <path
              key={name}
              className={classes.arrow}
              transform={`translate(${x - 12} ${y})`}
              d={arrowOf(way)}
            />
          ),
      )}
      <text x={122} y={144} textAnchor="middle">
        {t("guzheng.signs.you")}
      </text>
    </svg>
  );
}
