"""Laying out bars, and writing a line of chords into them with rests, ties and tuplets."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd

from mused_engine.score.model import QUARTER, Bar, Metre, Note, Tone, Tuplet
from mused_engine.score.quantise.voicing import Chord
from mused_engine.score.road_map import MAX_BARS, too_many_bars
from mused_engine.score.spelling import spell

_FINEST_PLAIN = QUARTER // 2**7
"""Every time that needs no tuplet is a multiple of this."""
_BARLINE_STEP = QUARTER // 8


def lay_out_bars(metres: dict[int, Metre], keys: dict[int, int], end: int) -> tuple[Bar, ...]:
    """Bars up to `end`. A change of metre starts a bar; a change of key waits for the nearest barline."""
    metre_at = {0: Metre()} | {round(time / _BARLINE_STEP) * _BARLINE_STEP: metres[time] for time in sorted(metres)}
    starts = [time for time in metre_at if time < end]
    spans = [(start, stop, metre_at[start]) for start, stop in pairwise([*starts, end])]
    if sum((stop - start) // metre.ticks for start, stop, metre in spans) > MAX_BARS:
        raise too_many_bars()
    key_times = sorted(keys)
    bars = []
    for start, stop, metre in spans:
        for onset in range(start, stop, metre.ticks):
            duration = metre.ticks if stop == end else min(metre.ticks, stop - onset)
            fifths = keys[key_times[max(bisect_right(key_times, onset + duration // 2) - 1, 0)]]
            bars.append(Bar(onset, duration, metre, fifths))
    if len(bars) > 1 and bars[0].duration < bars[1].duration and bars[0].metre != bars[1].metre:
        bars[0] = Bar(0, bars[0].duration, bars[1].metre, bars[0].fifths)  # MIDI's only way to state a pickup
    last = bars.pop()
    return (*bars, Bar(last.onset, last.duration, last.metre, last.fifths, barline="final"))


def write_line(chords: Sequence[Chord], bars: Sequence[Bar], *, main: bool, drums: bool) -> Iterator[Note]:
    """The chords as notes and rests. Only a staff's `main` line has rests in bars where it does not play."""
    first = index = 0
    while index < len(bars) and (main or first < len(chords)):
        if not main:
            index = bisect_right(bars, chords[first].onset, index, key=lambda bar: bar.end)
        bar, stop = bars[index], first
        while stop < len(chords) and chords[stop].onset < bar.end:
            stop += 1
        yield from _write_bar(chords[first:stop], bar, drums)
        first = stop - 1 if stop > first and chords[stop - 1].end > bar.end else stop
        index += 1


def _write_bar(chords: Sequence[Chord], bar: Bar, drums: bool) -> Iterator[Note]:
    inside = {time - bar.onset for chord in chords for time in (chord.onset, chord.end) if bar.onset < time < bar.end}
    cuts = _cuts(inside, bar.duration)
    waiting = list(reversed(chords))
    for (start, stop), tuplet in zip(pairwise(cuts), _tuplets(cuts), strict=True):
        onset, end = bar.onset + start, bar.onset + stop
        if not waiting or waiting[-1].onset > onset:
            yield Note(onset, end - onset, tuplet=tuplet)
            continue
        chord = waiting[-1] if waiting[-1].end > end else waiting.pop()
        struck = chord.onset == onset
        spelt = () if drums else (spell(note.pitch, bar.fifths) for note in chord.notes)
        tones = tuple(Tone(tone.pitch, tone.alter, tied=chord.end > end) for tone in spelt)
        lyrics = tuple(note.lyric for note in chord.notes if struck and note.lyric)[-1:]
        yield Note(onset, end - onset, tones, unpitched=drums and struck, tuplet=tuplet, lyrics=lyrics)


def _cuts(times: set[int], length: int) -> list[int]:
    """Where a bar's notes and rests begin and end. A tuplet is cut off from long notes at the beats around it."""
    cuts = {0, length, *times}
    for time in times:
        if time % _FINEST_PLAIN:
            half = time // (2 * QUARTER) * 2 * QUARTER
            thirds = {half + 2 * QUARTER // 3, half + 4 * QUARTER // 3}
            in_quarter_triplet = {other for other in times if half < other < half + 2 * QUARTER} == thirds
            span = 2 * QUARTER if in_quarter_triplet else QUARTER
            cuts |= {time // span * span, min(time // span * span + span, length)}
    return sorted(cuts)


def _tuplets(cuts: list[int]) -> Iterator[Tuplet | None]:
    """For each stretch between two cuts. A bracket runs from one plain time to the next."""
    plain = [index for index, cut in enumerate(cuts) if cut % _FINEST_PLAIN == 0]
    for first, last in pairwise(plain):
        actual = _FINEST_PLAIN // gcd(_FINEST_PLAIN, *cuts[first:last])
        for index in range(first, last):
            yield Tuplet(actual, 1 << actual.bit_length() - 1, first=index == first) if actual > 1 else None
