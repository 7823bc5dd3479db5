import type { Microphone } from "../recorder/microphone";

const LISTEN_MS = 100;
/** The least that is recorded after the passage should have ended. */
const TAIL_S = 1;
/** A silence longer than a breath. */
const FINISHED_S = 1.2;
/** A singer who has fallen behind gets this share of the passage's length more, so that a radio cannot hold it open. */
const OVERTIME_SHARE = 0.5;

/** Calls `stop` once the passage has had its time and the singing has ended. Returns a way to call it off. */
export function stopAfter(lengthS: number, microphone: Pick<Microphone, "read">, stop: () => void) {
  const startedMs = performance.now();
  let voicedS = 0;
  const timer = setInterval(() => {
    const nowS = (performance.now() - startedMs) / 1000;
    if (microphone.read().pitch !== null) voicedS = nowS;
    const overS = nowS - lengthS - TAIL_S;
    if (overS < 0 || (nowS - voicedS < FINISHED_S && overS < OVERTIME_SHARE * lengthS)) return;
    clearInterval(timer);
    stop();
  }, LISTEN_MS);
  return () => clearInterval(timer);
}
