import { useTimeout } from "@mantine/hooks";
import { useRef, useState } from "react";
import { useLimits } from "../../accounts/session";
import { useRecorder } from "../../recorder/useRecorder";
import type { Rehearsal } from "../player/Rehearsal";

/** To walk from the phone to the starting place. */
const WALK_MS = 5000;
/** To hold the last pose. */
const POSE_MS = 2000;

/** Films while the track plays once through, so that nobody has to stand by the phone. */
export function useFilming(rehearsal: Rehearsal, onFilm: (file: File) => void) {
  const [isWaiting, setWaiting] = useState(false);
  const hasBegun = useRef(false);
  const music = useTimeout(() => {
    hasBegun.current = true;
    setWaiting(false);
    rehearsal.seek(0);
    rehearsal.set({ countIn: true });
    rehearsal.play();
  }, WALK_MS);
  const stopFilm = useRef<() => void>(null);
  const ending = useTimeout(() => stopFilm.current?.(), POSE_MS);

  const { state, check, record, stop } = useRecorder({
    camera: true,
    limitS: useLimits().recording_seconds,
    onStart(_, capture) {
      [hasBegun.current, stopFilm.current] = [false, capture.stop];
      setWaiting(true);
      music.start();
    },
    onRecorded(file) {
      [music, ending].forEach((timer) => timer.clear());
      rehearsal.pause();
      if (hasBegun.current) onFilm(file);
    },
  });

  function start() {
    // An iPhone lets a timer start only an element that a tap has started before.
    rehearsal.play();
    rehearsal.pause();
    void record();
  }

  return { state, isWaiting, check, start, stop, onMusicEnd: () => ending.start() };
}
