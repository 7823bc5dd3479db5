import { useEffect, useRef, useState } from "react";
import type { Note } from "../api/types";
import { playMelody } from "./synth";

/** Starting one melody ends another, wherever on the page it is. */
let stopLatest: (() => void) | undefined;

export interface Playback {
  /** Where the melody has got to, or null when it is not playing. */
  timeS: number | null;
  play(fromS: number): void;
  stop(): void;
}

export function usePlayback(notes: Note[]): Playback {
  const [timeS, setTimeS] = useState<number | null>(null);
  const stopOwn = useRef<() => void>(undefined);
  useEffect(() => () => stopOwn.current?.(), [notes]);
  return {
    timeS,
    play(fromS) {
      stopLatest?.();
      stopLatest = stopOwn.current = playMelody(notes, fromS, setTimeS);
    },
    stop: () => stopOwn.current?.(),
  };
}
