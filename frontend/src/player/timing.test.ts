import { describe, expect, test } from "vitest";
import { cuesOf, dueIn, heldAt, placeOf, thicknessOf } from "./course";
import { clicksOf, countInTo } from "./metronome";
import { Run } from "./run";
import { DEFAULT_SETTINGS, gainOf } from "./settings";
import { Timeline } from "./timeline";

/** Bars in the order played, at one quarter note a second unless `tempos` says otherwise. */
function piece({
  order = [1, 2],
  metre = [4, 4],
  pulse = 1,
  pickup = 0,
  tempos = [[0, 60]],
  notes = [],
}) {
  const full = (4 * metre[0]) / metre[1];
  let now = 0;
  const bars = order.map((position, index) => {
    const beats = (!index && pickup) || full;
    const bar = { position, onset_beats: now, beats, pulse_beats: pulse, lead_beats: full - beats };
    now += beats;
    return { ...bar, metre: { beats: metre[0], unit: metre[1] } };
  });
  return new Timeline({
    bars,
    tempos: tempos.map(([onset_beats, bpm, fermata]) => ({ onset_beats, bpm, fermata })),
    parts: [{ notes: notes.map(([onset_beats, beats, pitch]) => ({ onset_beats, beats, pitch })) }],
  });
}

const heard = (clicks) =>
  clicks.map(({ timeS, accent }) => `${timeS}${accent ? "!" : ""}`).join(" ");

test("beats and seconds agree through a change of tempo and a fermata", () => {
  const timeline = piece({ tempos: [[0, 60], [2, 120], [6, 30, true], [7, 120]] }); // prettier-ignore
  expect([1, 4, 7, 8].map((beats) => timeline.secondsAt(beats))).toEqual([1, 3, 6, 6.5]);
  expect([1, 3, 6, 6.5].map((timeS) => timeline.beatsAt(timeS))).toEqual([1, 4, 7, 8]);
  expect(timeline.bpmAt(6.5)).toBe(120);
});

test("a repeated bar is found on the nearest pass", () => {
  const timeline = piece({ order: [1, 2, 1, 2, 3] });
  expect([timeline.beatsOf(2, 1), timeline.beatsOf(2, 1, 11), timeline.beatsOf(9)]).toEqual([
    5,
    13,
    undefined,
  ]);
});

test("chosen bars are played on the pass that runs through them", () => {
  const timeline = piece({ order: [1, 2, 1, 2, 3] });
  expect(timeline.spanOf(2, 3)).toEqual({ startBeats: 12, endBeats: 20 });
  expect(timeline.spanOf(1, 1)).toEqual({ startBeats: 0, endBeats: 4 });
  expect(timeline.spanOf(7, 8)).toBeUndefined();
});

test("a repeat that ends the chosen bars is played, and a jump back into them is not", () => {
  const spanIn = (order: number[]) => piece({ order }).spanOf(1, 2);
  expect(spanIn([1, 2, 1, 2, 3])).toEqual({ startBeats: 0, endBeats: 16 });
  expect(spanIn([1, 2, 1, 3])).toEqual({ startBeats: 0, endBeats: 8 });
});

test("the metronome accents downbeats, not pickups, and beats 6/8 in two", () => {
  expect(heard(clicksOf(piece({ metre: [3, 4], pickup: 1 })))).toBe("0 1! 2 3");
  expect(heard(clicksOf(piece({ metre: [6, 8], pulse: 1.5, pickup: 0.5 })))).toBe("0.5! 2");
});

test("the count-in starts on a downbeat and leads to the first note", () => {
  expect(heard(countInTo(piece({}), 4))).toBe("0! 1 2 3");
  expect(heard(countInTo(piece({ pickup: 1 }), 0))).toBe("-3! -2 -1");
  expect(heard(countInTo(piece({ metre: [2, 4], pickup: 0.5 }), 0))).toBe("-3.5! -2.5 -1.5! -0.5");
});

test("windows of any size hand over each note of a loop exactly once", () => {
  const events = [0, 1, 2, 3, 4].map((timeS) => ({ timeS }));
  const course = { fromS: 2, endS: 4, loopS: 1 };
  for (const stepS of [0.1, 1 / 3, 1, 10]) {
    const windows = Array.from({ length: Math.round(10 / stepS) }, (_, index) => index * stepS);
    const due = windows.flatMap((startS) => [...dueIn(events, course, startS, startS + stepS)]);
    expect(due.map(([event]) => event.timeS)).toEqual([2, 3, 1, 2, 3, 1, 2, 3]);
    expect(due.map(([event, shiftS]) => event.timeS + shiftS)).toEqual([2, 3, 4, 5, 6, 7, 8, 9]);
  }
  expect([0, 3.5, 4, 8].map((courseS) => placeOf(course, courseS))).toEqual([2, 3.5, 1, 2]);
});

test("a start inside a held note sounds it", () => {
  const cues = cuesOf(piece({ notes: [[0, 4, 48], [0, 2, 60], [2, 2, 62]] })); // prettier-ignore
  expect(heldAt(cues, 2).map((cue) => [cue.note.pitch, cue.timeS, cue.endS])).toEqual([[48, 2, 4]]);
  expect(thicknessOf(cues)).toBe(2);
});

test("a solo silences the other parts, and is heard though muted", () => {
  const gains = (parts) => [0, 1, 2].map((part) => gainOf(parts, part));
  expect(gains({ 0: { muted: true }, 1: { level: 0.5 } })).toEqual([0, 0.25, 1]);
  expect(gains({ 0: { muted: true, solo: true } })).toEqual([1, 0, 0]);
});

describe("a run of one note a second", () => {
  function start() {
    const context = { currentTime: 0 };
    const sounds = new Set();
    function play(part, instrument, { pitch }, startS, endS) {
      const sound = { pitch, startS, endS, silentS: endS + 1, cut: () => sounds.delete(sound) };
      sounds.add(Object.assign(sound, { endAt: (timeS) => (sound.endS = timeS) }));
      return sound;
    }
    const notes = Array.from({ length: 8 }, (_, beat) => [beat, 1, 60 + beat]);
    const programme = { cues: cuesOf(piece({ notes })), clicks: [], instruments: ["voice"] };
    const course = { fromS: 0, endS: 8, loopS: null };
    const run = new Run({ context, play }, programme, course, [], DEFAULT_SETTINGS);
    const zeroS = run.clockAt(0);
    const rounded = (clockS) => Math.round(100 * (clockS - zeroS)) / 100 || 0;
    return {
      run,
      reach(timeS) {
        context.currentTime = zeroS + timeS;
        run.advance();
      },
      played: () =>
        [...sounds].map((each) => [each.pitch, rounded(each.startS), rounded(each.endS)]),
    };
  }

  test("stretches the sounding note when the tempo drops, and strikes none twice", () => {
    const { run, reach, played } = start();
    reach(0.47);
    run.change({ ...DEFAULT_SETTINGS, speed: 0.5, transposition: 12 });
    reach(2);
    expect(played()).toEqual([[60, 0, 1.5], [73, 1.5, 3.5], [74, 3.5, 5.5]]); // prettier-ignore
  });

  test("misses nothing in a hidden tab, and heaps nothing up after a stall", () => {
    const { reach, played } = start();
    [1, 2, 6.5].forEach(reach);
    expect(played().map(([pitch]) => pitch)).toEqual([60, 61, 62, 63, 67]);
  });
});
