import { useEffect, useRef, useState } from "react";
import { soundPlan, type Plan } from "./beat";

const TICK_MS = 50;

/** Runs a plan. `timeS` is the place in it, or null while nothing runs. */
export function useBeat(plan: Plan) {
  const [timeS, setTimeS] = useState<number | null>(null);
  const running = useRef<{ zeroMs: number; end: () => void }>(null);
  useEffect(() => () => running.current?.end(), []);

  return {
    timeS,
    start(context: AudioContext, onEnd: () => void): void {
      const sounding = soundPlan(context, plan);
      const run = {
        zeroMs: Infinity,
        end() {
          clearInterval(timer);
          sounding.silence();
        },
      };
      const timer = setInterval(() => {
        run.zeroMs = sounding.zeroMs();
        const nowS = (performance.now() - run.zeroMs) / 1000;
        setTimeS(nowS);
        if (nowS < plan.endS) return;
        run.end();
        onEnd();
      }, TICK_MS);
      running.current = run;
      setTimeS(-Infinity);
    },
    /** Gives the time from `beganMs` to the first bar, or null if it was stopped in the count-in. */
    stop(beganMs: number): number | null {
      const { zeroMs = Infinity, end } = running.current ?? {};
      end?.();
      running.current = null;
      setTimeS(null);
      return zeroMs < performance.now() ? (zeroMs - beganMs) / 1000 : null;
    },
  };
}

export type Beat = ReturnType<typeof useBeat>;
