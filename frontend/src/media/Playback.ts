/** What a page can do with a recording's player, through its `ref`. Times are seconds in the recording. */
export interface PlayerHandle {
  toggle(): void;
  pause(): void;
  seek(timeS: number): void;
  timeS(): number;
  /** Plays from one time to another and stops, as for one note. */
  playSpan(startS: number, endS: number): void;
  /** To the next faster or slower speed on offer. */
  stepSpeed(step: 1 | -1): void;
}

/** `timeupdate` comes four times a second, which would let the next note sound. */
const WATCH_MS = 10;

/** Drives a media element, and keeps its place when the video takes over from the sound. */
export class Playback {
  private element: HTMLMediaElement | null = null;
  private held = { timeS: 0, playing: false };
  private speed = 1;
  private watch: ReturnType<typeof setInterval> | undefined;
  private spanEndS = Infinity;

  /** The element's `ref`. */
  attach = (element: HTMLMediaElement | null) => {
    if (!element) return;
    this.element = element;
    this.setSpeed(this.speed);
    if (this.held.timeS) element.currentTime = this.held.timeS;
    if (this.held.playing) this.play(this.spanEndS);
    return () => {
      this.held = { timeS: element.currentTime, playing: !element.paused };
      clearInterval(this.watch);
      element.pause();
      this.element = null;
    };
  };

  timeS = () => this.element?.currentTime ?? this.held.timeS;

  toggle = () => (this.element?.paused ? this.play(Infinity) : this.pause());

  pause = () => {
    clearInterval(this.watch);
    this.held.playing = false;
    this.element?.pause();
  };

  seek = (timeS: number) => {
    this.spanEndS = Infinity;
    this.held.timeS = Math.max(timeS, 0);
    if (this.element) this.element.currentTime = this.held.timeS;
  };

  playSpan = (startS: number, endS: number) => {
    this.seek(startS);
    this.play(endS);
  };

  /** Browsers keep the pitch unless told otherwise. */
  setSpeed(speed: number): void {
    this.speed = speed;
    if (this.element) this.element.playbackRate = this.element.defaultPlaybackRate = speed;
  }

  private play(endS: number): void {
    const { element } = this;
    if (!element) return;
    // Two recordings at once are never meant.
    for (const other of document.querySelectorAll<HTMLMediaElement>("audio, video")) {
      if (other !== element) other.pause();
    }
    this.spanEndS = endS;
    clearInterval(this.watch);
    this.watch = setInterval(() => {
      if (element.paused || element.currentTime >= this.spanEndS) this.pause();
    }, WATCH_MS);
    // It is rejected by a pause that comes first, and the element itself reports a failure to load.
    element.play().catch(() => undefined);
  }
}
