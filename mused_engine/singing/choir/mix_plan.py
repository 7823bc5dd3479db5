"""From the assessments alone: the choir's tempo and key, and where each stretch of each take belongs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from msgspec import UNSET

from mused_engine.arrays import Floats
from mused_engine.assessment import Assessment
from mused_engine.score.passage import Passage
from mused_engine.singing.spans import within_octave

FURTHEST_KEY_SEMITONES = 4.5
"""A voice that is moved further no longer sounds like its singer."""
BREATH_S = 0.25
"""A longer gap between two notes is a hesitation, or holds a first try, and is cut out."""
WRITTEN_REST_S = 0.05
EDGE_S = 0.1
"""Kept before and after a phrase, for its consonants."""
LONGEST_HOLD = 2.0
"""A phrase's last note is drawn out to its written end, unless it was sung this many times too short."""
SHORTEST_S = 0.01


@dataclass(frozen=True, eq=False)
class Sung:
    """A row for each note that was heard in a take."""

    written_s: Floats
    written_ends_s: Floats
    heard_s: Floats
    heard_ends_s: Floats
    keys: Floats  # semitones above the written pitch

    @property
    def key(self) -> float:
        return float(np.median(self.keys))

    @property
    def pace(self) -> float:
        """Seconds sung for each second written."""
        written_s, heard_s = np.diff(self.written_s), np.diff(self.heard_s)
        paces = heard_s[heard_s > 0] / written_s[heard_s > 0]
        return float(np.median(paces)) if len(paces) else 1.0


@dataclass(frozen=True, eq=False)
class Phrase:
    """Moments of a take that is used without a cut, where they go, and how far the pitch moves from each on."""

    heard_s: Floats
    wanted_s: Floats
    semitones: Floats


@dataclass(frozen=True)
class Plan:
    key: int  # semitones above the written pitch
    pace: float
    start_s: float  # as written
    duration_s: float

    def shift_of(self, sung: Sung) -> float:
        """In semitones. Everyone keeps their own octave."""
        return float(within_octave(self.key - sung.key))

    def can_tune(self, sung: Sung) -> bool:
        return abs(self.shift_of(sung)) <= FURTHEST_KEY_SEMITONES

    def time_of(self, written_s: Floats) -> Floats:
        return EDGE_S + (written_s - self.start_s) * self.pace

    def phrases_of(self, sung: Sung) -> list[Phrase]:
        """The pitch follows the singer's key, so drift goes and wrong notes stay."""
        shifts = self.shift_of(sung) + sung.key - sung.keys
        starts_s, ends_s = self.time_of(sung.written_s), self.time_of(sung.written_ends_s)
        gaps_s, rests_s = sung.heard_s[1:] - sung.heard_ends_s[:-1], starts_s[1:] - ends_s[:-1]
        cuts = np.flatnonzero((gaps_s > BREATH_S) | (np.diff(sung.heard_s) <= 0) | (rests_s > WRITTEN_REST_S)) + 1
        edges_s = np.pad((gaps_s / 2).clip(SHORTEST_S, EDGE_S), 1, constant_values=EDGE_S)
        longest_s = LONGEST_HOLD * self.pace / sung.pace * (sung.heard_ends_s - sung.heard_s)
        ends_s = np.minimum(ends_s, starts_s + np.maximum(longest_s, SHORTEST_S))

        def moments(starts: Floats, ends: Floats, first: int, last: int) -> Floats:
            before, after = starts[first] - edges_s[first], ends[last] + edges_s[last + 1]
            return np.array([before, *starts[first : last + 1], ends[last], after])

        return [
            Phrase(
                moments(sung.heard_s, sung.heard_ends_s, first, last),
                moments(starts_s, ends_s, first, last),
                np.pad(shifts[first : last + 1], (1, 2), "edge"),
            )
            for first, last in zip([0, *cuts], [*(cuts - 1), len(starts_s) - 1], strict=True)
        ]


def sung_in(assessment: Assessment, passage: Passage) -> Sung | None:
    """None for a take that could not be assessed."""
    heard = {row: note for row, note in enumerate(assessment.notes) if note.key_cents is not UNSET}
    if not heard:
        return None
    columns = np.array([(note.heard_s, note.heard_end_s, note.key_cents) for note in heard.values()], np.float64).T
    onsets_s, durations_s = passage.onsets_s[list(heard)], passage.durations_s[list(heard)]
    return Sung(onsets_s, onsets_s + durations_s, columns[0], columns[1], columns[2] / 100)


def plan_for(takes: Sequence[Sung]) -> Plan:
    """The key and the tempo that change the takes least. Of keys that are about as good, the nearest to the written."""
    choices = np.arange(-6, 6)
    moves = np.abs(within_octave(choices[:, None] - np.array([sung.key for sung in takes])))
    key = int(choices[(moves.mean(1) + 0.05 * np.abs(choices)).argmin()])
    pace = float(np.median([sung.pace for sung in takes]))
    start_s, end_s = min(sung.written_s[0] for sung in takes), max(sung.written_ends_s.max() for sung in takes)
    return Plan(key, pace, float(start_s), float((end_s - start_s) * pace + 3 * EDGE_S))
