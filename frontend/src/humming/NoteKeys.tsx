import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Band } from "../player/sound/band";
import { openOutput, type Output } from "../player/sound/output";
import classes from "./NoteKeys.module.css";

/** The degrees 1 to 7 with 1 as middle C. */
const SCALE = [60, 62, 64, 65, 67, 69, 71];
const OCTAVES = [
  { name: "high", mark: "'", semitones: 12 },
  { name: "middle", mark: "", semitones: 0 },
  { name: "low", mark: ",", semitones: -12 },
] as const;
const RING_S = 0.6;

/** Three octaves of keys. Each sounds its note, and hands it over as jianpu text. */
export function NoteKeys({ onNote }: { onNote: (note: string) => void }) {
  const { t } = useTranslation();
  const sound = usePiano();
  return (
    <div role="group" aria-label={t("humming.notes.keys")} className={classes.keys}>
      {OCTAVES.flatMap(({ name, mark, semitones }) =>
        SCALE.map((pitch, index) => (
          <button
            key={pitch + semitones}
            type="button"
            data-octave={name}
            aria-label={t(`humming.notes.octaves.${name}`, { degree: String(index + 1) })}
            onClick={() => {
              sound(pitch + semitones);
              onNote(`${index + 1}${mark}`);
            }}
          >
            {index + 1}
          </button>
        )),
      )}
    </div>
  );
}

/** The audio device is opened by the first tap, and given back with the page. */
function usePiano(): (pitch: number) => void {
  const piano = useRef<{ output: Output; band: Band }>(null);
  useEffect(
    () => () => {
      const opened = piano.current;
      piano.current = null;
      opened?.output.close(() => opened.band.disconnect());
    },
    [],
  );
  return (pitch) => {
    if (!piano.current) {
      const output = openOutput();
      piano.current = { output, band: new Band(output.context, 1) };
    }
    const { band } = piano.current;
    const nowS = band.context.currentTime;
    const note = { id: "", onset_beats: 0, beats: 1, pitch, loudness: 0.8 };
    band.play(0, "piano", note, nowS, nowS + RING_S);
  };
}
