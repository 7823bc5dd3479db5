import { useEffect, useRef, useState } from "react";
import { capture, type Capture } from "./capture";
import {
  knownObstacle,
  obstacleFrom,
  openMicrophone,
  type Microphone,
  type Obstacle,
} from "./microphone";

export type RecorderState =
  | { phase: "idle"; obstacle: Obstacle | null }
  | { phase: "asking" }
  | { phase: "checking"; microphone: Microphone }
  | { phase: "recording"; microphone: Microphone; capture: Capture };

export interface RecorderOptions {
  limitS: number;
  /** Films too. */
  camera?: boolean;
  /** The moment to start whatever goes along with the recording. */
  onStart?: (microphone: Microphone, capture: Capture) => void;
  /** Also called when the page is left in mid-recording, so that nothing is lost. */
  onRecorded: (file: File) => void;
}

/** Owns the microphone: it is open only while checking or recording. */
export function useRecorder({ limitS, camera, onStart, onRecorded }: RecorderOptions) {
  const [state, setState] = useState<RecorderState>({ phase: "idle", obstacle: knownObstacle() });
  const microphone = "microphone" in state ? state.microphone : null;
  useEffect(() => () => microphone?.close(), [microphone]);

  const mounted = useRef(false);
  useEffect(() => {
    mounted.current = true;
    return () => void (mounted.current = false);
  }, []);

  async function open(): Promise<Microphone | null> {
    setState({ phase: "asking" });
    try {
      const opened = await openMicrophone({ camera });
      if (mounted.current) return opened;
      opened.close(); // The page was left while the browser was asking.
    } catch (error) {
      setState({ phase: "idle", obstacle: knownObstacle() ?? obstacleFrom(error) });
    }
    return null;
  }

  async function check() {
    const opened = await open();
    if (opened) setState({ phase: "checking", microphone: opened });
  }

  async function record() {
    const opened = microphone?.stream.active ? microphone : await open();
    if (!opened) return;
    const started = capture(opened.stream, limitS);
    setState({ phase: "recording", microphone: opened, capture: started });
    onStart?.(opened, started);
    onRecorded(await started.file);
    setState({ phase: "idle", obstacle: null });
  }

  function stop() {
    if (state.phase === "recording") state.capture.stop();
    else setState({ phase: "idle", obstacle: null });
  }

  return { state, check, record, stop };
}
