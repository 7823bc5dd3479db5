import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { capture } from "./capture";

class SafariRecorder {
  static isTypeSupported = (type: string) => type.endsWith("/mp4");
  ondataavailable?: (event: { data: Blob }) => void;
  constructor(
    _stream: MediaStream,
    private options: MediaRecorderOptions,
  ) {}
  start() {}
  stop() {
    this.ondataavailable?.({ data: new Blob(["sound"], { type: this.options.mimeType }) });
  }
}

const streamOf = (cameras: number) => ({ getVideoTracks: () => Array(cameras) }) as MediaStream;

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("MediaRecorder", SafariRecorder);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("the file is named for the format that the browser can write", async () => {
  const recording = capture(streamOf(0), 60);
  recording.stop();
  expect(await recording.file).toMatchObject({ name: "recording.m4a", type: "audio/mp4" });
  expect(vi.getTimerCount()).toBe(0);
});

test("recording stops by itself just inside the limit", async () => {
  const onFile = vi.fn();
  void capture(streamOf(0), 60).file.then(onFile);
  await vi.advanceTimersByTimeAsync(58_000);
  expect(onFile).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1_500);
  expect(onFile).toHaveBeenCalledOnce();
});

test("a stream with a picture becomes a video", async () => {
  const film = capture(streamOf(1), 60);
  film.stop();
  expect(await film.file).toMatchObject({ name: "recording.mp4", type: "video/mp4" });
});
