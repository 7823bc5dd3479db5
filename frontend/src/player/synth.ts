import type { Note } from "../api/types";
import { timeRange } from "./geometry";
import { hzOf } from "./pitch";

/** Strong upper partials keep a low note audible on a phone's speaker. */
const PARTIALS = [0, 1, 0.45, 0.2, 0.1, 0.04];
const PEAK_GAIN = 0.3;
const ENVELOPE_S = { attack: 0.008, decay: 0.6, release: 0.04 };
/** Time for the audio device to wake before the first note. */
const LEAD_IN_S = 0.1;
/** Notes are handed over this far ahead, which outlasts a hidden tab's one-second timers. */
const LOOKAHEAD_S = 2;
const TICK_MS = 33;

function pluck(
  context: AudioContext,
  wave: PeriodicWave,
  pitch: number,
  startS: number,
  endS: number,
) {
  const oscillator = new OscillatorNode(context, { periodicWave: wave, frequency: hzOf(pitch) });
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setTargetAtTime(PEAK_GAIN, startS, ENVELOPE_S.attack / 3);
  envelope.gain.setTargetAtTime(
    PEAK_GAIN / 8,
    Math.min(endS, startS + ENVELOPE_S.attack),
    ENVELOPE_S.decay,
  );
  envelope.gain.setTargetAtTime(0, endS, ENVELOPE_S.release);
  oscillator.connect(envelope).connect(context.destination);
  oscillator.start(startS);
  oscillator.stop(endS + 8 * ENVELOPE_S.release);
}

/**
 * Plays the notes that sound after `fromS`, and returns a function that stops them.
 * `onTime` follows the melody's clock, and gets null when playing ends for any reason.
 */
export function playMelody(notes: Note[], fromS: number, onTime: (timeS: number | null) => void) {
  const context = new AudioContext();
  const wave = new PeriodicWave(context, { imag: PARTIALS });
  const offsetS = context.currentTime + LEAD_IN_S - fromS;
  const { endS } = timeRange(notes);
  const waiting = notes.filter((note) => note.onset_s + note.duration_s > fromS).reverse();

  function tick() {
    const timeS = context.currentTime - offsetS;
    for (let note; (note = waiting.at(-1)) && note.onset_s < timeS + LOOKAHEAD_S; waiting.pop()) {
      const startS = Math.max(fromS, note.onset_s);
      pluck(context, wave, note.pitch, offsetS + startS, offsetS + note.onset_s + note.duration_s);
    }
    if (timeS > endS + 4 * ENVELOPE_S.release) stop();
    else onTime(Math.max(fromS, timeS));
  }

  function stop() {
    clearInterval(timer);
    if (context.state !== "closed") void context.close();
    onTime(null);
  }

  const timer = setInterval(tick, TICK_MS);
  tick();
  return stop;
}
