/** The assigned passage as a piece of its own, so that the player plays exactly what will be assessed. */

import type { Schemas } from "../api/types";
import { barsOf } from "../feedback/assigned";
import type { NoteStyle } from "../notation/view";
import { ROUNDING, Timeline, type Playback, type PlayedNote } from "../player/timeline";
import type { Homework } from "./standing";

type Terms = Pick<Homework, "part" | "line" | "other_hand" | "first_bar" | "last_bar">;

/**
 * Other lines of the student's part become a last part, called `otherLines`, so that each can be silenced.
 * The other hand's notes join the student's part.
 */
export function cutTo(
  playback: Playback,
  wanted: Schemas["PassageNote"][],
  terms: Terms,
  otherLines: string,
): Playback {
  const bars = barsAround(playback, wanted, terms);
  const startBeats = bars[0]?.onset_beats ?? 0;
  const endBeats = bars.reduce((end, bar) => end + bar.beats, startBeats);
  const moved = <Event extends { onset_beats: number }>(event: Event) => ({
    ...event,
    onset_beats: Math.max(0, event.onset_beats - startBeats),
  });
  const within = ({ onset_beats }: { onset_beats: number }) =>
    onset_beats > startBeats - ROUNDING && onset_beats < endBeats - ROUNDING;

  const parts = playback.parts.map((part) => ({
    ...part,
    notes: part.notes.filter(within).map(moved),
  }));
  const shared = parts[terms.part];
  const otherHand = parts[terms.other_hand ?? -1];
  if (shared && otherHand) {
    shared.notes.push(...otherHand.notes.splice(0));
    shared.notes.sort((first, second) => first.onset_beats - second.onset_beats);
  }
  if (shared && terms.line !== null) {
    const own = new Set(wanted.map(({ id, pitch }) => `${id} ${pitch}`));
    const isOwn = ({ id, pitch }: PlayedNote) => own.has(`${id} ${pitch}`);
    const others = shared.notes.filter((note) => !isOwn(note));
    parts[terms.part] = { ...shared, notes: shared.notes.filter(isOwn) };
    if (others.length) parts.push({ ...shared, name: otherLines, notes: others });
  }
  const opening = { onset_beats: 0, bpm: new Timeline(playback).bpmAt(startBeats), fermata: false };
  const tempos = [opening, ...playback.tempos.filter(within).map(moved)];
  return { ...playback, parts, tempos, bars: bars.map(moved) };
}

/** Shades one line's notes. Under a chord, the label says which tone: top, bottom, or counted from the top. */
export function lineStyles(playback: Playback, wanted: Schemas["PassageNote"][]) {
  const played = playback.parts.flatMap(({ notes }) => notes);
  const chords = new Map<string, Set<number>>();
  for (const { id, pitch } of played) chords.set(id, (chords.get(id) ?? new Set()).add(pitch));
  const styles: Record<string, NoteStyle> = {};
  for (const { id, pitch } of wanted) {
    const tones = [...(chords.get(id) ?? [])];
    const above = tones.filter((tone) => tone > pitch).length;
    const label = above === 0 ? "▲" : above === tones.length - 1 ? "▼" : String(above + 1);
    styles[id] = { colour: "var(--accent)", label: tones.length > 1 ? label : "" };
  }
  return styles;
}

/** The played bars that hold the notes, and the assigned bars of rest that lead up to them and follow. */
function barsAround({ bars }: Playback, wanted: Schemas["PassageNote"][], terms: Terms) {
  const { first, last } = barsOf(terms);
  const indexAt = (beats: number) => bars.findLastIndex((bar) => bar.onset_beats < beats);
  const endBeats = wanted.reduce(
    (end, note) => Math.max(end, note.onset_beats + note.duration_beats),
    0,
  );
  let [from, to] = [
    indexAt((wanted[0]?.onset_beats ?? 0) + ROUNDING),
    indexAt(endBeats - ROUNDING),
  ];
  const leadsOn = (index: number) => {
    const [here, next] = [bars[index]?.position, bars[index + 1]?.position];
    return here !== undefined && next !== undefined && first <= here && here < next && next <= last;
  };
  while (leadsOn(from - 1)) from--;
  while (leadsOn(to)) to++;
  return bars.slice(from, to + 1);
}

const STARTING_NOTE_S = 1.5;

/** The part's first note alone, to pitch from. */
export function startingNote(passage: Playback, part: number): Playback {
  const whole = { onset_beats: 0, beats: STARTING_NOTE_S };
  const first = passage.parts[part]?.notes.slice(0, 1) ?? [];
  return {
    ...passage,
    tempos: [{ onset_beats: 0, bpm: 60, fermata: false }],
    bars: passage.bars.slice(0, 1).map((bar) => ({ ...bar, ...whole })),
    parts: [
      {
        name: "",
        instrument: "piano",
        notes: first.map((note) => ({ ...note, ...whole, bend: [] })),
      },
    ],
  };
}
