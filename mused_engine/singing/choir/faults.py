"""Two faults that sound alike and need different practice: a key that creeps, and an interval that is missed."""

from collections import defaultdict
from itertools import pairwise
from statistics import median

import msgspec

from mused_engine.assessment import Assessment

MOST_INTERVALS = 3


class BarDrift(msgspec.Struct, frozen=True):
    bar: int
    cents: int  # the middle singer's, since their first note; positive is sharp


class MissedInterval(msgspec.Struct, frozen=True):
    bar: int
    semitones: int  # as written, to the note that went wrong
    singers: int
    cents: int  # the middle one of their errors; positive is sharp


class SectionFaults:
    """Gathers the assessments of takes of one line, without keeping them."""

    def __init__(self) -> None:
        self._drifts: dict[tuple[int, int], list[float]] = defaultdict(list)
        self._misses: dict[tuple[str, int, int], list[float]] = defaultdict(list)

    def add(self, assessment: Assessment) -> None:
        notes = [note for note in assessment.notes if note.verdict != "unsure"]
        drifts: dict[tuple[int, int], float] = {}
        played, bar = -1, 0
        for note in notes:
            played, bar = played + (note.bar != bar), note.bar
            if note.drift_cents is not msgspec.UNSET:
                drifts[played, bar] = note.drift_cents
        for where, cents in drifts.items():
            self._drifts[where].append(cents)
        # A wrong note after a wrong note says nothing of the interval between them.
        misses = {
            (note.id, note.bar, round(note.pitch - before.pitch)): note.cents or 0
            for before, note in pairwise(notes)
            if (before.verdict, note.verdict) == ("correct", "wrong_pitch")
        }
        for interval, cents in misses.items():
            self._misses[interval].append(cents)

    def drift(self) -> list[BarDrift]:
        """At the end of each bar, in the order of playing."""
        return [BarDrift(bar, round(median(cents))) for (_, bar), cents in sorted(self._drifts.items())]

    def intervals(self) -> list[MissedInterval]:
        """Those that the most singers missed."""
        missed = [
            MissedInterval(bar, semitones, len(cents), round(median(cents)))
            for (_, bar, semitones), cents in self._misses.items()
        ]
        return sorted(missed, key=lambda interval: (-interval.singers, interval.bar))[:MOST_INTERVALS]
