import type { Playback } from "../player/timeline";

/** A tone, which unlike a knock has a length and cannot be taken for the click. */
const STROKE = { pitch: 72, loudness: 0.9, bend: [], vibrato: false, unpitched: false };

/** One part's rhythm alone, as it is judged: on one pitch, with a chord as one stroke and no fermata held. */
export function strokesOf(passage: Playback, part: number): Playback {
  const notes = (passage.parts[part]?.notes ?? [])
    .filter((note, index, all) => note.onset_beats !== all[index - 1]?.onset_beats)
    .map((note) => ({ ...note, ...STROKE }));
  return {
    ...passage,
    tempos: passage.tempos.filter(({ fermata }, index) => !fermata || !index),
    parts: [{ name: "", instrument: "piano", notes }],
  };
}
