"""The beats and bars that follow from an analysis and a teacher's corrections to it."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

import msgspec
import numpy as np

from mused_engine.dance.corrections import SLOWEST_BPM, Corrections
from mused_engine.dance.elements import Elements, Rhythm
from mused_engine.metres import BEATS_IN, Metre

LEVELS = tuple(map(Fraction, ("1", "1/2", "2", "1/3", "3", "2/3", "3/2", "1/4", "4")))
"""Ratios between two ways of counting the same pulse."""
SAME_TEMPO = 0.05
"""Eight taps are about this close. Within it the beats that were heard stay, since they follow the players' drift."""
OFF_BEAT = 0.35
"""Of a beat. A tap that is further than this from every beat says that the off-beats were found."""
LONGEST_BEAT = 2.5
"""Of the beats on either side, since one track may have a slow part and a fast one. A longer gap is a break."""


def steps_per_bar(metre: Metre | None) -> int:
    """Music of unknown metre is counted in four."""
    return BEATS_IN[metre or 4]


def pulsed_runs(beats_s: Sequence[float]) -> Iterator[Sequence[float]]:
    """The stretches in which the pulse is unbroken."""
    if len(beats_s) < 2:
        return
    gaps_s = np.diff(beats_s)
    beside_s = np.pad(gaps_s, 1, "reflect")
    longest_s = np.minimum(LONGEST_BEAT * np.maximum(beside_s[:-2], beside_s[2:]), 60 / SLOWEST_BPM + 0.01)
    breaks = np.flatnonzero(gaps_s > longest_s) + 1
    yield from (beats_s[start:end] for start, end in pairwise([0, *breaks, len(beats_s)]) if end - start > 1)


def nearest(times_s: Sequence[float], time_s: float) -> int:
    after = min(bisect_left(times_s, time_s), len(times_s) - 1)
    return after - 1 if after and time_s - times_s[after - 1] <= times_s[after] - time_s else after


def within(run: Sequence[float], marks_s: Sequence[float]) -> list[float]:
    """The marks that belong to a run of beats: those in it, or within a beat of it."""
    beat_s = run[1] - run[0]
    return sorted(mark for mark in marks_s if run[0] - beat_s <= mark <= run[-1] + beat_s)


def corrected_rhythm(elements: Elements, corrections: Corrections) -> Rhythm:
    found, marks_s = elements.rhythm, corrections.bars_s + corrections.ones_s
    tempo_bpm, metre = corrections.tempo_bpm or found.tempo_bpm, corrections.beats_per_bar or found.beats_per_bar
    if tempo_bpm is None:
        return msgspec.structs.replace(found, beats_per_bar=metre)
    runs, steps, tap_s = list(pulsed_runs(found.beats_s)), steps_per_bar(metre), corrections.tap_s
    level = _level(tempo_bpm / found.tempo_bpm) if found.tempo_bpm else None

    beats_s: list[float] = []
    downbeats_s: list[float] = []
    for heard, marks in _stretches(runs, marks_s, beat_s=60 / tempo_bpm, duration_s=elements.duration_s):
        bars = [beat for beat in found.downbeats_s if heard[0] <= beat <= heard[-1]]
        if level and heard in runs:
            run = _recounted(heard, level, tap_s=tap_s, through_s=[*marks, *bars, heard[0]][0])
        else:
            known_s = [*bars, heard[0]][0] if tap_s is None else tap_s
            run = _steady(heard[0], heard[-1], 60 / tempo_bpm, through_s=marks or [known_s])
        if not run:
            continue
        as_found = run == list(heard) and steps == steps_per_bar(found.beats_per_bar)
        if not (as_found and bars and {run[nearest(run, mark)] for mark in marks} <= set(bars)):
            bars = _bars(run, steps, from_s=marks or bars[:1] or run[:1])
        beats_s += run
        downbeats_s += bars
    free_time_s = tuple(gap for gap in found.free_time_s if not any(gap[0] < beat < gap[1] for beat in downbeats_s))
    return Rhythm(tuple(beats_s), tuple(downbeats_s), tempo_bpm, metre, free_time_s)


def _stretches(
    runs: Sequence[Sequence[float]], marks_s: Sequence[float], *, beat_s: float, duration_s: float
) -> list[tuple[Sequence[float], list[float]]]:
    """What is to be counted, in order, each with its marks: the runs, and free time from a teacher's mark onwards.

    Free time is given as its start and end.
    """
    stretches = [(run, within(run, marks_s)) for run in runs]
    if not runs:
        return [((0.0, duration_s), sorted(mark for mark in marks_s if mark < duration_s))]
    strays = sorted(set(marks_s).difference(*(marks for _, marks in stretches)))
    ends_s = [*(run[0] - beat_s / 2 for run in runs), duration_s]
    for start_s, end_s in zip([-1, *(run[-1] for run in runs)], ends_s, strict=True):
        if marks := [mark for mark in strays if start_s < mark < end_s]:
            stretches.append(((marks[0], end_s), marks))
    return sorted(stretches, key=lambda stretch: stretch[0][0])


def _level(ratio: float) -> Fraction | None:
    return next((level for level in LEVELS if abs(ratio / level - 1) <= SAME_TEMPO), None)


def _recounted(heard: Sequence[float], level: Fraction, *, tap_s: float | None, through_s: float) -> list[float]:
    """The same pulse with `level` times as many beats, one of which falls at `through_s`."""
    places, parts = np.arange(len(heard)), level.numerator
    tapped = 0.0 if tap_s is None else float(np.interp(tap_s, heard, places))
    shift = 0.5 if parts == 1 and abs(tapped - round(tapped)) > OFF_BEAT else 0
    origin = round((float(np.interp(through_s, heard, places)) - shift) * parts) + shift * parts
    wanted = np.arange(origin % level.denominator, places[-1] * parts + 0.25, level.denominator) / parts
    return [float(beat) for beat in np.interp(wanted, places, heard)]


def _steady(start_s: float, end_s: float, beat_s: float, *, through_s: Sequence[float]) -> list[float]:
    """A metronome, which is put right at each of `through_s`, since no tapped tempo holds for minutes."""
    beats_s: list[float] = []
    first_s = through_s[0] - math.floor((through_s[0] - start_s) / beat_s) * beat_s
    for from_s, until_s in pairwise([first_s, *through_s[1:], end_s + beat_s / 2]):
        beats_s += [from_s + number * beat_s for number in range(round((until_s - from_s) / beat_s))]
    return [beat for beat in beats_s if start_s <= beat <= end_s]


def _bars(run: Sequence[float], steps: int, *, from_s: Sequence[float]) -> list[float]:
    """Even bars from each mark to the next. The first mark also counts backwards."""
    first, *others = sorted({nearest(run, mark) for mark in from_s})
    return [beat for start, end in pairwise([first % steps, *others, len(run)]) for beat in run[start:end:steps]]
