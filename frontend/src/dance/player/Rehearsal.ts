/** Playing a track for a class: slowed, looped, counted in, and with clicks that follow the recording's own clock. */

import { useEffect, useState, useSyncExternalStore } from "react";
import { countInTo, eightAt, SLACK_S, type Chart, type Stretch } from "../chart";
import { Clicker } from "./Clicker";

interface Settings {
  speed: number;
  clicks: boolean;
  countIn: boolean;
}

interface State extends Settings {
  timeS: number;
  /** Also during a count-in. */
  playing: boolean;
  /** The count that is being called before the music starts. */
  calling: number | null;
  loop: Stretch | null;
}

const TICK_MS = 15;
/** Clicks are handed over this early, so that a busy page delays none. */
const AHEAD_S = 0.15;

export class Rehearsal {
  state: State = {
    ...{ speed: 1, clicks: false, countIn: false },
    ...{ timeS: 0, playing: false, calling: null, loop: null },
  };

  private readonly listeners = new Set<() => void>();
  private element: HTMLAudioElement | null = null;
  private clicker: Clicker | null = null;
  private ticker: ReturnType<typeof setInterval> | undefined;
  private calls: ReturnType<typeof setTimeout>[] = [];
  private clickedUntilS = 0;

  constructor(private chart: Chart) {}

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** The audio element's `ref`. */
  attach = (element: HTMLAudioElement | null) => {
    if (!element) return;
    this.element = element;
    this.set({});
    // A headset's button, a phone call or another player may start and stop it too.
    element.onplay = () => element.paused || this.state.playing || this.play();
    element.onpause = () => element.paused && !element.ended && !this.calls.length && this.pause();
    element.onended = () =>
      this.state.loop ? this.startAt(this.state.loop.start_s) : this.pause();
    return () => {
      this.pause();
      this.element = null;
    };
  };

  follow(chart: Chart): void {
    this.chart = chart;
  }

  set(settings: Partial<Settings>): void {
    this.update(settings);
    const { element, state } = this;
    // Browsers keep the pitch unless told otherwise.
    if (element) element.playbackRate = element.defaultPlaybackRate = state.speed;
    if (state.playing && (state.clicks || state.countIn)) this.clicker ??= new Clicker();
  }

  toggle = () => (this.state.playing ? this.pause() : this.play());

  play(): void {
    const { element, state } = this;
    if (!element) return;
    for (const other of document.querySelectorAll<HTMLMediaElement>("audio, video")) {
      if (other !== element) other.pause();
    }
    this.update({ playing: true });
    this.set({});
    this.ticker ??= setInterval(this.tick, TICK_MS);
    const fromS = element.ended ? (state.loop?.start_s ?? 0) : state.timeS;
    const eight = eightAt(this.chart, fromS);
    this.startAt(state.countIn && eight.beats_s.length ? eight.start_s : fromS);
  }

  pause(): void {
    this.hush();
    clearInterval(this.ticker);
    this.clicker?.close();
    [this.ticker, this.clicker] = [undefined, null];
    this.element?.pause();
    this.update({ playing: false });
  }

  /** Leaving a loop ends it. */
  seek(toS: number): void {
    const { loop, playing } = this.state;
    const timeS = Math.min(Math.max(toS, 0), this.chart.duration_s);
    if (loop && (timeS < loop.start_s || timeS >= loop.end_s)) this.update({ loop: null });
    this.moveTo(timeS);
    if (playing) this.sound();
  }

  /** Starts playing it. With null, the music plays on past the end of the loop. */
  setLoop(loop: Stretch | null): void {
    this.update({ loop });
    if (!loop) return;
    this.moveTo(loop.start_s);
    this.play();
  }

  private startAt(timeS: number): void {
    const { clicker, state } = this;
    this.moveTo(timeS);
    // An iPhone lets a timer start only an element that a tap has started before.
    this.sound();
    const counts = state.countIn ? countInTo(this.chart, eightAt(this.chart, timeS)) : [];
    if (!clicker || !counts[0]) return;
    const startS = AHEAD_S + clicker.latencyS + counts[0].beforeS / state.speed;
    const after = (delayS: number, act: () => void) => setTimeout(act, 1000 * delayS);
    this.calls = counts.map(({ count, beforeS }) => {
      const inS = startS - beforeS / state.speed;
      clicker.click(inS, false);
      return after(inS, () => this.update({ calling: count }));
    });
    this.calls.push(after(startS - clicker.latencyS, () => this.seek(timeS)));
    this.element?.pause();
    this.update({ calling: counts[0].count });
  }

  private moveTo(timeS: number): void {
    this.hush();
    const { element } = this;
    if (element && Math.abs(element.currentTime - timeS) > SLACK_S / 2) element.currentTime = timeS;
    this.clickedUntilS = timeS - SLACK_S;
    this.update({ timeS });
  }

  private sound(): void {
    this.element?.play().catch((error: Error) => error.name === "AbortError" || this.pause());
  }

  private hush(): void {
    this.calls.splice(0).forEach(clearTimeout);
    this.clicker?.cancel();
    this.update({ calling: null });
  }

  private tick = () => {
    const { element, clicker, state } = this;
    if (!element || element.paused || element.readyState < element.HAVE_FUTURE_DATA) return;
    const [timeS, endS] = [element.currentTime, state.loop?.end_s ?? Infinity];
    if (state.loop && timeS >= endS - SLACK_S) return this.startAt(state.loop.start_s);
    this.update({ timeS });

    const aheadS = (AHEAD_S + (clicker?.latencyS ?? 0)) * state.speed;
    const [fromS, untilS] = [this.clickedUntilS, Math.min(timeS + aheadS, endS - SLACK_S)];
    this.clickedUntilS = Math.max(fromS, untilS);
    if (!state.clicks) return;
    for (const eight of new Set([timeS, untilS].map((atS) => eightAt(this.chart, atS)))) {
      for (const beatS of eight.beats_s.filter((atS) => atS > fromS && atS <= untilS)) {
        clicker?.click((beatS - timeS) / state.speed, this.chart.downbeats_s.includes(beatS));
      }
    }
  };

  private update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.listeners.forEach((listener) => listener());
  }
}

/** One for a page, which its player and its cue sheet share. */
export function useRehearsal(chart: Chart): Rehearsal {
  const [rehearsal] = useState(() => new Rehearsal(chart));
  useEffect(() => rehearsal.follow(chart), [rehearsal, chart]);
  return rehearsal;
}

/** Draws again only when the chosen value changes, since the time does so on every tick. */
export function useRehearsed<Value>(rehearsal: Rehearsal, choose: (state: State) => Value): Value {
  return useSyncExternalStore(rehearsal.subscribe, () => choose(rehearsal.state));
}
