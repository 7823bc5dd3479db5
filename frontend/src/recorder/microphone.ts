import { PitchDetector } from "pitchy";
import { pitchOf } from "../player/pitch";
import type strings from "./strings/en";

/** Speech processing takes a held note for noise and fades it. */
const RAW_SOUND = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
/** The camera on the screen's side, so that a dancer sees whether they are in the picture. */
const PICTURE = { facingMode: "user", width: { ideal: 1280 }, height: { ideal: 720 } };
/** 43 ms at 48 kHz: three periods of a bass's lowest note. */
const WINDOW_SAMPLES = 2048;
/** Below this, pitchy is following breath or the room. */
const MIN_CLARITY = 0.88;
/** Mains hum lies below this range, and nobody sings or whistles a tune above it. */
const VOICE_HZ = { low: 65, high: 2500 };

export type Obstacle = keyof typeof strings.obstacles;

/** What the microphone hears at one instant. */
export interface Reading {
  peakDb: number;
  /** A MIDI number, or null when the sound has no clear pitch. */
  pitch: number | null;
}

export interface Microphone {
  stream: MediaStream;
  /** Lend it to a player, and the accompaniment is on the microphone's clock. */
  context: AudioContext;
  read(): Reading;
  close(): void;
}

/** Why this browser cannot record, where that is known without asking for the microphone. */
export function knownObstacle(): Obstacle | null {
  if (!window.isSecureContext) return "insecure";
  if (navigator.mediaDevices && "MediaRecorder" in window) return null;
  return inWeChat() ? "wechat" : "unsupported";
}

/** Why `openMicrophone` failed. */
export function obstacleFrom(error: unknown): Obstacle {
  if (inWeChat()) return "wechat";
  const name = error instanceof Error ? error.name : "";
  if (name === "NotAllowedError" || name === "SecurityError") return "refused";
  return name === "NotFoundError" ? "missing" : "busy";
}

function inWeChat(): boolean {
  return navigator.userAgent.includes("MicroMessenger");
}

export async function openMicrophone({ camera = false } = {}): Promise<Microphone> {
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: RAW_SOUND,
    video: camera && PICTURE,
  });
  const context = new AudioContext();
  const analyser = new AnalyserNode(context, { fftSize: WINDOW_SAMPLES });
  context.createMediaStreamSource(stream).connect(analyser);
  const detector = PitchDetector.forFloat32Array(WINDOW_SAMPLES);
  const samples = new Float32Array(WINDOW_SAMPLES);
  return {
    stream,
    context,
    read() {
      analyser.getFloatTimeDomainData(samples);
      const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
      const [hz, clarity] = detector.findPitch(samples, context.sampleRate);
      const voiced = clarity >= MIN_CLARITY && hz >= VOICE_HZ.low && hz <= VOICE_HZ.high;
      return { peakDb: 20 * Math.log10(peak), pitch: voiced ? pitchOf(hz) : null };
    },
    close() {
      stream.getTracks().forEach((track) => track.stop());
      if (context.state !== "closed") void context.close();
    },
  };
}
