"""A track as a dancer counts it: in eights, or in sixes if it is in three."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec

from mused_engine.dance.corrections import Corrections, MovementNote
from mused_engine.dance.elements import Elements, Rhythm, Span
from mused_engine.dance.recounting import corrected_rhythm, nearest, pulsed_runs, steps_per_bar, within
from mused_engine.metres import Metre

SHORTEST_UNCOUNTED_S = 3
"""A shorter stretch without beats is a breath or a last chord, and needs no line on a cue sheet."""


class Eight(msgspec.Struct, frozen=True):
    """A line of the cue sheet. The lines run from the start of the track to its end."""

    start_s: float
    end_s: float
    number: int | None  # from 1; None for a lead-in, and for a stretch without beats
    beats_s: tuple[float, ...]
    first_count: int  # A lead-in is counted as the end of an eight.
    section: int  # its place among the sections
    notes: tuple[MovementNote, ...]


class Chart(msgspec.Struct, frozen=True):
    """All that the player and the cue sheet show of a track, with the teacher's corrections."""

    duration_s: float
    tempo_bpm: float | None
    beats_per_bar: Metre | None
    counts_per_eight: int
    downbeats_s: tuple[float, ...]
    eights: tuple[Eight, ...]
    sections: tuple[Span, ...]
    chords: tuple[Span, ...]


class _Line(NamedTuple):
    start_s: float
    beats_s: Sequence[float] = ()
    leads_in: bool = False


def chart_of(elements: Elements, corrections: Corrections) -> Chart:
    rhythm, sections = corrected_rhythm(elements, corrections), corrected_sections(elements, corrections)
    size = 6 if rhythm.beats_per_bar == 3 else 8
    # A teacher's "1" outranks the boundaries that were only guessed after it.
    trusted_until_s = elements.duration_s if corrections.sections else min(corrections.ones_s, default=float("inf"))
    ones_s = [*corrections.ones_s, *(section.start_s for section in sections if section.start_s < trusted_until_s)]
    lines = _with_uncounted(list(_counted(rhythm, size, ones_s)), sections, beat_s=60 / (rhythm.tempo_bpm or 60))

    starts_s = [line.start_s for line in lines]
    notes: list[list[MovementNote]] = [[] for _ in lines]
    for note in sorted(corrections.notes, key=lambda note: note.at_s):
        notes[_place(starts_s, note.at_s)].append(note)
    numbers, section_starts_s = iter(range(1, len(lines) + 1)), [section.start_s for section in sections]
    eights = tuple(
        Eight(
            line.start_s,
            end_s,
            next(numbers) if line.beats_s and not line.leads_in else None,
            tuple(line.beats_s),
            size - len(line.beats_s) + 1 if line.leads_in else 1,
            _place(section_starts_s, (line.start_s + end_s) / 2),
            tuple(written),
        )
        for line, end_s, written in zip(lines, [*starts_s[1:], elements.duration_s], notes, strict=True)
    )
    tempo_bpm, metre, chords = rhythm.tempo_bpm, rhythm.beats_per_bar, elements.harmony.chords
    return Chart(elements.duration_s, tempo_bpm, metre, size, rhythm.downbeats_s, eights, sections, chords)


def corrected_sections(elements: Elements, corrections: Corrections) -> tuple[Span, ...]:
    """They run from the start to the end, whatever order the teacher's are in."""
    labels = {section.start_s: section.label for section in corrections.sections or elements.sections}
    starts_s = sorted(start_s for start_s in labels if start_s < elements.duration_s)
    if not starts_s:
        return (Span(0, elements.duration_s, "A"),)
    bounds_s = pairwise([0, *starts_s[1:], elements.duration_s])
    return tuple(Span(*bounds, labels[start_s]) for start_s, bounds in zip(starts_s, bounds_s, strict=True))


def _place(starts_s: Sequence[float], time_s: float) -> int:
    return max(bisect_right(starts_s, time_s) - 1, 0)


def _counted(rhythm: Rhythm, size: int, ones_s: Sequence[float]) -> Iterator[_Line]:
    """Whole bars, as many as fit in an eight. The count starts again at the bar nearest to each of `ones_s`."""
    steps, downbeats_s = steps_per_bar(rhythm.beats_per_bar), set(rhythm.downbeats_s)
    for run in pulsed_runs(rhythm.beats_s):
        found = [place for place, beat in enumerate(run) if beat in downbeats_s] or [0]
        bars = list(range(found[0] % steps, found[0], steps))
        bars += [bar for start, end in pairwise([*found, len(run)]) for bar in range(start, end, size)]
        bars_s = [run[bar] for bar in bars]
        ones = {bars[nearest(bars_s, one_s)] for one_s in within(run, ones_s)}
        starts = bars[:1]
        for bar, end in pairwise([*bars[1:], len(run)]):
            if bar in ones or end - starts[-1] > size:
                starts.append(bar)
        if starts[0]:
            yield _Line(run[0], run[: starts[0]], leads_in=True)
        yield from (_Line(run[start], run[start:end]) for start, end in pairwise([*starts, len(run)]))


def _with_uncounted(counted: list[_Line], sections: Sequence[Span], *, beat_s: float) -> list[_Line]:
    """Adds a line for each section's share of a stretch without beats."""
    section_starts_s = [section.start_s for section in sections]
    ends_s = [0.0, *(line.beats_s[-1] + beat_s for line in counted)]
    lines = list(counted)
    for start_s, end_s in zip(ends_s, [*(line.start_s for line in counted), sections[-1].end_s], strict=True):
        if end_s - start_s >= SHORTEST_UNCOUNTED_S:
            inside = slice(*(bisect_left(section_starts_s, at_s) for at_s in (start_s + 1, end_s - 1)))
            lines += map(_Line, [start_s, *section_starts_s[inside]])
    return sorted(lines, key=lambda line: line.start_s) or [_Line(0)]
