/** What sounds when. A course is measured in seconds at the piece's own tempo, which run on through every lap of a loop. */

import { countUpTo, ROUNDING, type PlayedNote, type Timeline } from "./timeline";

export interface Cue {
  part: number;
  note: PlayedNote;
  timeS: number;
  endS: number;
}

export interface Course {
  fromS: number;
  endS: number;
  /** Where to go back to from `endS`. With none, the course ends there. */
  loopS: number | null;
}

export function cuesOf(timeline: Timeline): Cue[] {
  return timeline.playback.parts
    .flatMap(({ notes }, part) =>
      notes.map((note) => ({
        part,
        note,
        timeS: timeline.secondsAt(note.onset_beats),
        endS: timeline.secondsAt(note.onset_beats + note.beats),
      })),
    )
    .sort((one, other) => one.timeS - other.timeS);
}

/** Where in the piece a moment of the course is. */
export function placeOf({ fromS, endS, loopS }: Course, courseS: number): number {
  if (courseS < endS || loopS === null) return Math.min(Math.max(fromS, courseS), endS);
  return loopS + ((courseS - endS) % (endS - loopS));
}

/** The events that begin in a window of the course, with how much later than written their lap falls. */
export function* dueIn<Event extends { timeS: number }>(
  events: Event[],
  { fromS, endS, loopS }: Course,
  windowStartS: number,
  windowEndS: number,
): Generator<[event: Event, shiftS: number]> {
  const before = (timeS: number) => countUpTo(events, timeS - ROUNDING, (event) => event.timeS);
  const lapS = loopS === null ? Infinity : endS - loopS;
  for (let lap = Math.max(0, Math.ceil((windowStartS - endS) / lapS)); ; lap++) {
    const shiftS = lap && lap * lapS;
    const startS = lap ? (loopS as number) : fromS;
    if (startS + shiftS >= windowEndS) return;
    const first = before(Math.max(startS, windowStartS - shiftS));
    const last = before(Math.min(endS, windowEndS - shiftS));
    for (const event of events.slice(first, last)) yield [event, shiftS];
    if (loopS === null) return;
  }
}

/** The notes that began earlier and still sound at a place, as if they began there. */
export function heldAt(cues: Cue[], timeS: number): Cue[] {
  return cues
    .filter((cue) => cue.timeS < timeS - ROUNDING && cue.endS > timeS + ROUNDING)
    .map((cue) => ({ ...cue, timeS }));
}

/** The most notes that sound at once. */
export function thicknessOf(cues: Cue[]): number {
  const ends = cues.map((cue) => cue.endS).sort((one, other) => one - other);
  const ended = (timeS: number) => countUpTo(ends, timeS + ROUNDING, (endS) => endS);
  return cues.reduce((most, cue, index) => Math.max(most, index + 1 - ended(cue.timeS)), 1);
}
