"""Which pluck belongs to which written note. Each goes to one note at most, and those left over are extra."""

from collections.abc import Mapping

import numpy as np

from mused_engine.arrays import Bools, Floats
from mused_engine.guzheng.listening.plucks import PITCHES, Plucks
from mused_engine.score.model import Mark
from mused_engine.score.passage import Passage

SURE, POSSIBLE, OTHER = 0.6, 0.025, 0.4
"""Chances. A written pitch is believed when sure, and when merely possible if no other pluck stands in for it."""
SAME_PITCH_SEMITONES = 0.7
NEAR_SEMITONES = 5
"""A slip of the hand lands this near, or on the octave. Others stand in only for a note not heard at all."""
TOGETHER_S, ROLLED_S, ECHO_S = 0.13, 0.45, 0.08
"""How far a note may be from its chord, plain or rolled; and how soon the same pitch again is the same pluck."""


class Claims:
    """`cells` holds the onset and column of each row that was played, and `free` the chances that no note has taken."""

    def __init__(self, passage: Passage, plucks: Plucks, due_s: Floats, *, found: Bools) -> None:
        """`due_s` is NaN outside the stretch that was played. `found` are the rows whose chord fell on an onset."""
        self._pitches, self._plucks, self._due_s, self._found = passage.pitches, plucks, due_s, found
        self.free = plucks.chances.copy()
        self.owned = np.zeros(self.free.shape, np.bool_)
        self.cells: dict[int, tuple[int, int]] = {}
        reach_s = np.where(passage.marked(Mark.ARPEGGIO, Mark.SAOXIAN), ROLLED_S, TOGETHER_S)
        firsts, stops = np.searchsorted(plucks.times_s, [due_s - reach_s, due_s + reach_s]).tolist()
        self._spans = [slice(first, stop) for first, stop in zip(firsts, stops, strict=True)]

    def settle(self) -> None:
        self._award({row: self._own(row, SURE) for row in self._waiting()})
        wanted = np.zeros(self.free.shape, np.bool_)
        for row in self._waiting():
            wanted[self._spans[row]] |= self._own(row, POSSIBLE)
        self._award({row: self._stand_ins(row) * ~wanted[self._spans[row]] for row in self._waiting()})
        self._award({row: self._own(row, POSSIBLE) for row in self._waiting()})

    def give(self, row: int, onset: int, column: int) -> None:
        self.cells[row], self.owned[onset, column] = (onset, column), True
        first, stop = np.searchsorted(self._plucks.times_s, self._plucks.times_s[onset] + np.array([-ECHO_S, ECHO_S]))
        self.free[first:stop, max(column - 1, 0) : column + 2] = 0

    def _waiting(self) -> list[int]:
        return [row for row, span in enumerate(self._spans) if span.stop > span.start and row not in self.cells]

    def _own(self, row: int, least: float) -> Bools:
        span = self._spans[row]
        same = np.abs(self._plucks.pitches[span] - self._pitches[row]) < SAME_PITCH_SEMITONES
        return np.asarray(same & (self.free[span] >= least))

    def _stand_ins(self, row: int) -> Floats:
        """How like the note each pluck is that might have been played in its place."""
        chances, distances = self.free[self._spans[row]], np.abs(PITCHES - self._pitches[row])
        distances[distances == 12] = NEAR_SEMITONES - 1
        own = chances[self._own(row, POSSIBLE)].max(initial=0)
        allowed = (distances <= NEAR_SEMITONES) | (self._found[row] and not own)
        return np.asarray(((chances > max(OTHER, 1.6 * own)) & allowed) / (1 + distances / NEAR_SEMITONES))

    def _award(self, fits: Mapping[int, Bools | Floats]) -> None:
        """The best offers first, so that a note does not take its neighbour's pluck. Both hands may write one pluck."""
        offers = []
        for row, fit in fits.items():
            for place, column in np.argwhere(fit).tolist():
                onset = self._spans[row].start + place
                nearness = 1 / (1 + abs(self._plucks.times_s[onset] - self._due_s[row]) / TOGETHER_S) ** 2
                offers.append(
                    (-fit[place, column].astype(float) * self.free[onset, column] * nearness, row, onset, column)
                )
        takers: dict[tuple[int, int], tuple[float, float]] = {}
        for _, row, onset, column in sorted(offers):
            note = self._due_s[row], self._pitches[row]
            if row not in self.cells and (self.free[onset, column] or takers.get((onset, column)) == note):
                self.give(row, onset, column)
                takers[onset, column] = note
