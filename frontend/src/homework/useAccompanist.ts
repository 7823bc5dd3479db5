import { useEffect, useRef, useState } from "react";
import type { Note } from "../api/types";
import type { PlayerHandle } from "../media/RecordingPlayer";
import { usePlayer } from "../player/usePlayer";
import type { Capture } from "../recorder/capture";
import type { Microphone } from "../recorder/microphone";
import { stopAfter } from "./ending";
import type { Homework } from "./standing";
import type { Music } from "./useMusic";

export type Support = "metronome" | "others" | "own" | "backing";

/** Counts in, keeps time and plays along while a take is recorded, and ends the recording after the passage. */
export function useAccompanist(homework: Homework, music: Music | null, supports: Support[]) {
  const player = usePlayer(music?.passage, { speed: homework.speed, countIn: true });
  const backing = useRef<PlayerHandle>(null);
  const callOff = useRef<() => void>(null);
  const countedInS = useRef(0);
  const [written, setWritten] = useState<Note[]>();
  useEffect(() => () => callOff.current?.(), []);

  /** Returns how long it will be until the last note has ended. */
  function playPassage({ passage }: Music, context: AudioContext): number {
    const notes = passage.parts[homework.part]?.notes ?? [];
    const muted = (part: number) => !supports.includes(part === homework.part ? "own" : "others");
    const parts = passage.parts.map((_, part) => ({
      ...player.state.settings.parts[part],
      muted: muted(part),
    }));
    player.set({ parts: { ...parts }, metronome: supports.includes("metronome") });
    // An introduction that nobody plays is not worth waiting through.
    const entry = player.state.timeline?.barAt(notes[0]?.onset_beats ?? 0).onset_beats;
    player.play({ context, fromBeats: supports.includes("others") ? 0 : entry });

    const nowS = performance.now() / 1000;
    const heardAt = (beats: number) =>
      nowS + (player.clockAt(beats) ?? 0) - context.currentTime + (context.outputLatency || 0);
    const timed = notes.map(({ onset_beats, beats, pitch }) => ({
      pitch,
      onset_s: heardAt(onset_beats),
      duration_s: heardAt(onset_beats + beats) - heardAt(onset_beats),
    }));
    setWritten(timed);
    countedInS.current = heardAt(player.state.beats);
    return (
      timed.reduce((endS, note) => Math.max(endS, note.onset_s + note.duration_s), nowS) - nowS
    );
  }

  return {
    player,
    backing,
    written,
    start(microphone: Microphone, capture: Capture): void {
      // A backing track has its own introduction and tempo, which the cursor cannot know.
      const track = supports.includes("backing") ? homework.backing_track : null;
      if (track) backing.current?.playSpan(0, Infinity);
      const lengthS = track ? track.duration_s : music && playPassage(music, microphone.context);
      if (lengthS) callOff.current = stopAfter(lengthS, microphone, capture.stop);
    },
    /** Returns false for a take that was stopped in its count-in, and so holds nothing. */
    finish(): boolean {
      const begun = performance.now() / 1000 >= countedInS.current;
      countedInS.current = 0;
      callOff.current?.();
      backing.current?.pause();
      player.stop();
      setWritten(undefined);
      return begun;
    },
  };
}
