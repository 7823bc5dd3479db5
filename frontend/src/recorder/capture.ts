/** In order of preference. Safari before 18.4 writes only MP4. */
const FORMATS = [
  { mimeType: "audio/webm;codecs=opus", suffix: "webm" },
  { mimeType: "audio/ogg;codecs=opus", suffix: "ogg" },
  { mimeType: "audio/mp4", suffix: "m4a" },
];
const FILM_FORMATS = [
  { mimeType: "video/webm;codecs=vp8,opus", suffix: "webm" },
  { mimeType: "video/mp4", suffix: "mp4" },
];
/** Timers fire late and encoders pad, so a recording stopped on the limit would be refused as over it. */
const LIMIT_MARGIN_S = 1;

export interface Capture {
  /** On the clock of `performance.now()`. */
  startedMs: number;
  stop(): void;
  /** Settles however the recording ends: stopped, at the limit, or with the microphone gone. */
  file: Promise<File>;
}

/** Starts recording a stream, and keeps the screen awake meanwhile. */
export function capture(stream: MediaStream, limitS: number): Capture {
  const formats = stream.getVideoTracks().length ? FILM_FORMATS : FORMATS;
  const format = formats.find(({ mimeType }) => MediaRecorder.isTypeSupported(mimeType));
  const recorder = new MediaRecorder(stream, { mimeType: format?.mimeType });
  recorder.start();

  const stop = () => recorder.stop();
  const timer = setTimeout(stop, 1000 * (limitS - LIMIT_MARGIN_S));
  // A phone that is saving its battery refuses the lock, which is no reason not to record.
  const wakeLock = navigator.wakeLock?.request().catch(() => null);
  const file = new Promise<File>((resolve) => {
    // Without a time slice the whole recording comes in one event, at its end.
    recorder.ondataavailable = ({ data }) => {
      clearTimeout(timer);
      void wakeLock?.then((lock) => lock?.release());
      resolve(new File([data], `recording.${format?.suffix ?? "audio"}`, { type: data.type }));
    };
  });
  return { startedMs: performance.now(), stop, file };
}
