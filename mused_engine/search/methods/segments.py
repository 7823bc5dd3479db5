"""An inverted index: where in the library each short run of symbols occurs."""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Ints
from mused_engine.search.methods.intervals import Shorts

Codes = NDArray[np.int32]
NONE = -1
"""As a symbol, the place between two melodies; as a code, that of a run which crosses it."""


class Segments(NamedTuple):
    """The runs with the code `c` end at `rows[starts[c]:starts[c + 1]]`, in order."""

    starts: Ints
    rows: Codes


def codes_of(symbols: Shorts, *, length: int, kinds: int) -> Codes:
    """For each row, the run of symbols that ends there, read as a number in base `kinds`."""
    codes, broken = np.zeros(len(symbols), np.int32), np.zeros(len(symbols), np.bool_)
    for back in reversed(range(length)):
        earlier = np.roll(symbols, back)
        codes = codes * kinds + earlier
        broken |= earlier == NONE
    codes[broken] = NONE
    return codes


def segments_of(symbols: Shorts, *, length: int, kinds: int) -> Segments:
    codes = codes_of(symbols, length=length, kinds=kinds)
    starts = np.append(0, np.bincount(codes[codes != NONE], minlength=kinds**length).cumsum())
    return Segments(starts, _sorted_rows(codes, starts.copy()))


@numba.njit(cache=True)
def _sorted_rows(codes: Codes, next_free: Ints) -> Codes:
    rows = np.empty(next_free[-1], np.int32)
    for row in range(len(codes)):
        if codes[row] != NONE:
            rows[next_free[codes[row]]] = row
            next_free[codes[row]] += 1
    return rows
