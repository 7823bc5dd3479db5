/** From what the player sounds to what the hands do on the strings. */

import type { Schemas } from "../api/types";
import { countUpTo, ROUNDING, type Playback, type PlayedNote } from "../player/timeline";
import type { Fingered } from "./notes";

export type Stringing = Schemas["Stringing"];

export interface Touch {
  string: number;
  finger: number | null;
  hand: "left" | "right";
  pressed: boolean;
}

export interface Pluck extends Touch {
  onsetBeats: number;
  endBeats: number;
  /** When the left hand moves while the string sounds. */
  bend: PlayedNote["bend"];
  vibrato: boolean;
}

const DEGREES: Record<number, number> = { 0: 1, 2: 2, 4: 3, 7: 5, 9: 6 };
/** No more than this many notes can have begun since one that still shows. */
const LOOK_BACK = 48;

/** An open string's jianpu digit, and its dots: above, or below when negative. */
export function degreeOf(pitch: number, { tonic_pitch: tonic }: Stringing) {
  const octave = Math.floor((pitch - tonic) / 12);
  return { degree: DEGREES[pitch - tonic - 12 * octave], octave };
}

export function touchesOf({ tones }: Fingered): Touch[] {
  return tones.flatMap(({ string, finger = null, hand, pressed = 0 }) =>
    string ? { string, finger, hand, pressed: pressed > 0 } : [],
  );
}

/** In order of onset. The notes of a glissando, which are not written, take the finger of the note they lead to. */
export function plucksOf(
  playback: Playback,
  notes: readonly Fingered[],
  { open_pitches: open }: Stringing,
): Pluck[] {
  const byId = new Map(notes.map((note) => [note.id, note.tones]));
  const played = playback.parts.flatMap((part) => part.notes);
  return played
    .flatMap(({ id, pitch, onset_beats: onsetBeats, beats, bend, vibrato = false }) => {
      const tones = byId.get(id);
      const tone = tones?.find((each) => each.pitch === pitch) ?? tones?.at(-1);
      const index = open.findIndex((each) => each <= pitch);
      if (!tone?.finger || index < 0) return [];
      const pressed = open[index] !== pitch;
      const touch = { string: index + 1, finger: tone.finger, hand: tone.hand, pressed };
      return { ...touch, onsetBeats, endBeats: onsetBeats + beats, bend, vibrato };
    })
    .sort((one, other) => one.onsetBeats - other.onsetBeats);
}

/** The latest pluck of each string that is sounding, with `pressed` as it is at that moment. */
export function soundingAt(plucks: Pluck[], beats: number): Pluck[] {
  const begun = countUpTo(plucks, beats + ROUNDING, (pluck) => pluck.onsetBeats);
  const recent = plucks.slice(Math.max(0, begun - LOOK_BACK), begun);
  return [...new Map(recent.map((pluck) => [pluck.string, pluck])).values()]
    .filter((pluck) => beats < pluck.endBeats)
    .map((pluck) => ({
      ...pluck,
      pressed: pluck.pressed || pluck.vibrato || isBent(pluck, beats),
    }));
}

/** A slide is pressed from the moment it leaves the open string until it is back there. */
function isBent({ bend = [], onsetBeats, endBeats }: Pluck, beats: number): boolean {
  const share = (beats - onsetBeats) / (endBeats - onsetBeats);
  const around = [
    bend.findLast((point) => point.share <= share),
    bend.find((point) => point.share > share),
  ];
  return around.some((point) => point?.semitones);
}
