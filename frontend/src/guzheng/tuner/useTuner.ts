import { useEffect, useEffectEvent, useRef, useState } from "react";
import { pitchOf } from "../../player/pitch";
import { stringFor } from "../../player/sound/band";
import { openOutput } from "../../player/sound/output";
import type { Microphone } from "../../recorder/microphone";
import { centsOff, isDone, nearestString, READING_MS, steadyPitch, withReading } from "./needle";
import type { Recent } from "./needle";

const A4_PITCH = 69;
const TONE_S = 2.5;
/** The loudspeaker, and the room, are a little behind. */
const ECHO_S = 0.4;

interface Heard {
  string: number;
  cents: number;
}

/** `open` is the tuning as written, which `a4Hz` moves up or down. */
export function useTuner(microphone: Microphone | null, open: readonly number[], a4Hz: number) {
  const targets = open.map((pitch) => pitch + pitchOf(a4Hz) - A4_PITCH);
  const [held, setHeld] = useState<number | null>(null);
  const [last, setLast] = useState<number | null>(null);
  // By pitch, so that a change of key undoes only the strings that move.
  const [donePitches, setDonePitches] = useState<Record<number, number | undefined>>({});
  const deafUntilMs = useRef(0);

  function judge(pitch: number): Heard {
    const string = held ?? nearestString(targets, pitch);
    return { string, cents: centsOff(targets, string, pitch) };
  }
  const done = (string: number) => donePitches[string] === targets[string - 1];

  const onSteady = useEffectEvent((pitch: number) => {
    const { string, cents } = judge(pitch);
    const reached = isDone(done(string), cents) ? targets[string - 1] : undefined;
    setLast(pitch);
    setDonePitches((before) => ({ ...before, [string]: reached }));
  });

  useEffect(() => {
    if (!microphone) return;
    let recent: Recent = [];
    const timer = setInterval(() => {
      // The reference tone is always in tune, and must not tick a string off.
      recent =
        performance.now() < deafUntilMs.current ? [] : withReading(recent, microphone.read());
      const pitch = steadyPitch(recent);
      if (pitch !== null) onSteady(pitch);
    }, READING_MS);
    return () => clearInterval(timer);
  }, [microphone]);

  function sound(string: number) {
    const { context, close } = openOutput(microphone?.context);
    const source = new AudioBufferSourceNode(
      context,
      stringFor("guzheng", Number(targets[string - 1])),
    );
    const fader = new GainNode(context);
    fader.gain.setTargetAtTime(0, context.currentTime + TONE_S - ECHO_S, ECHO_S / 5);
    source.connect(fader).connect(context.destination);
    source.onended = () => close(() => fader.disconnect());
    source.start(0, 0, TONE_S);
    deafUntilMs.current = performance.now() + 1000 * (TONE_S + ECHO_S);
  }

  function hold(string: number | null) {
    setHeld(string);
    setLast(null);
  }

  const heard = microphone && last !== null ? judge(last) : null;
  return { string: held ?? heard?.string, cents: heard?.cents, held, hold, done, sound };
}
