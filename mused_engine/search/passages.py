"""Runs of notes laid end to end, so that one alignment covers them all."""

from typing import NamedTuple

import numpy as np

from mused_engine.arrays import Bools, Ints, Singles
from mused_engine.search.index import MelodyIndex


class Passages(NamedTuple):
    """What `states_of` takes."""

    pitch: Singles
    length: Singles  # until the next note, in the melody's median notes
    opens: Bools  # a melody's first note
    follows: Bools  # a note that really comes after the one before it

    def cut(self, starts: Ints, stops: Ints) -> tuple["Passages", Ints]:
        """These runs of notes as passages of their own, and the bounds between them."""
        rows, bounds = rows_between(starts, stops), np.append(0, np.cumsum(stops - starts))
        passages = Passages(self.pitch[rows], self.length[rows], self.opens[rows], self.follows[rows])
        passages.follows[bounds[:-1]] = False
        return passages, bounds


def passages_at(index: MelodyIndex, rows: Ints) -> Passages:
    notes, opens = index.notes[rows], index.notes.columns["opens"][rows] > 0
    follows = ~opens & (np.diff(rows, prepend=rows[0]) == 1)
    return Passages(notes["pitch"].copy(), notes["length"].copy(), opens, follows)


def rows_between(starts: Ints, stops: Ints) -> Ints:
    sizes = stops - starts
    return np.arange(sizes.sum()) + np.repeat(stops - np.cumsum(sizes), sizes)
