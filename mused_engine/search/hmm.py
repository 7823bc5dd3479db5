"""Viterbi alignment of a hum with a left-right hidden Markov model of the melodies.

A state is a written note and emits one span of the hum, with a continuous density over its pitch and length. Key and
tempo are not states: each surviving path carries its own estimate of both and corrects it at every note. That
follows a drifting singer at no extra cost, and leaves an inner loop over notes that the compiler turns into vectors.
"""

from itertools import pairwise
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Ints, Singles
from mused_engine.search.spans import Observations
from mused_engine.search.states import NEVER, Emissions, States

# Both densities are Gaussian up to the first error, exponential up to the second, and flat beyond it, so that one
# wrong note costs no more than one wrong note. Pitch is in semitones and length is a natural logarithm.
PITCH_CORE, PITCH_LIMIT = np.float32(0.32), np.float32(2.7)
LENGTH_CORE, LENGTH_LIMIT = np.float32(0.18), np.float32(1.0)
# An error wider than this is a change of octave, by a singer out of range or by the pitch tracker.
WIDEST_ERROR, OCTAVE, OCTAVE_COST = np.float32(9), np.float32(12), np.float32(3.5)
# The trellis of this many notes stays in the processor's cache.
BLOCK_NOTES = 1024

# A move is stored as MOVES * its span + its kind. The first three kinds are the number of notes that they advance.
SKIP, SINGLE, SLURRED, START = range(4)
MOVES = 4
# Not a move: the hum before a path's first note or after its last.
OUTSIDE = MOVES

Function = TypeVar("Function")


def _inner(function: Function) -> Function:
    """Compile a function that allocates nothing. It would run a third slower if it counted references to arrays."""
    return cast(Function, numba.njit(fastmath=True, _nrt=False)(function))  # type: ignore[call-overload]


class Trellis(NamedTuple):
    """The best path to each (cut, note): the hum up to that cut, ending with that note."""

    cost: Singles
    key: Singles  # sung minus written pitch
    tempo: Singles  # sung minus written log length
    move: NDArray[np.int32]


class Paths(NamedTuple):
    """Several alignments of one hum: a row for each, and a column for each piece between neighbouring cuts."""

    kinds: NDArray[np.int32]  # the move that takes in the piece, or OUTSIDE
    spans: NDArray[np.int32]  # the span that it is part of
    notes: NDArray[np.int32]  # the state that the path has then reached
    costs: Singles  # one for each path


def ending_costs(heard: Observations, states: States) -> Singles:
    """For each state, the cost of the best path that ends there."""
    count, overlap = len(states.start_cost), reach(heard)
    costs = np.empty(count, np.float32)
    trellis = _trellis(heard, BLOCK_NOTES + overlap)
    for start in range(0, count, BLOCK_NOTES):
        first, stop = max(start - overlap, 0), min(start + BLOCK_NOTES, count)
        costs[start:stop] = _viterbi(heard, states, first, stop, trellis)[start - first :]
    return costs


def best_paths(heard: Observations, states: States, bounds: Ints) -> Paths:
    """The best path through each passage. Passage `i` is the states from `bounds[i]` to `bounds[i + 1]`."""
    kinds, spans, notes = np.zeros((3, len(bounds) - 1, len(heard.edge_costs) - 1), np.int32)
    paths = Paths(kinds, spans, notes, np.empty(len(kinds), np.float32))
    groups = np.unique(np.append(np.searchsorted(bounds, np.arange(0, bounds[-1], BLOCK_NOTES)), len(kinds)))
    trellis = _trellis(heard, np.diff(bounds[groups]).max())
    for first, stop in pairwise(groups):
        costs = _viterbi(heard, states, bounds[first], bounds[stop], trellis)
        _trace(heard, trellis, costs, bounds, first, stop, paths)
    return paths


def reach(heard: Observations) -> int:
    """The most notes that a likely path covers: there are more cuts than sung notes."""
    return len(heard.edge_costs)


def _trellis(heard: Observations, notes: int) -> Trellis:
    cost, key, tempo = np.zeros((3, len(heard.edge_costs), notes), np.float32)
    return Trellis(cost, key, tempo, np.zeros(cost.shape, np.int32))


@numba.njit(cache=True, fastmath=True)
def _viterbi(heard: Observations, states: States, first: int, stop: int, trellis: Trellis) -> Singles:
    """Fill the trellis for the states from `first` to `stop`, and give the cost of ending at each."""
    trellis.cost[:] = NEVER
    for number, span in enumerate(heard.spans):
        _start(trellis, span, states, first, stop, heard.edge_costs[span.start], MOVES * number + START)
        if span.start > 0:
            _advance(trellis, span, states.single, first, stop, MOVES * number + SINGLE)
            _advance(trellis, span, states.slurred, first, stop, MOVES * number + SLURRED)
        if span.end == span.start + 1:
            _skip(trellis, span, stop - first, heard.skip_costs[span.start], MOVES * number + SKIP)

    costs = np.full(stop - first, NEVER)
    for cut, before in enumerate(heard.edge_costs):
        row, rest = trellis.cost[cut], heard.edge_costs[-1] - before
        for note in range(len(costs)):
            costs[note] = min(costs[note], row[note] + rest)
    return costs


@numba.njit(cache=True)
def _trace(
    heard: Observations, trellis: Trellis, costs: Singles, bounds: Ints, first: int, stop: int, paths: Paths
) -> None:
    """Fill in the paths from `first` to `stop`, whose passages the trellis holds."""
    pieces = np.flatnonzero(heard.spans["end"] == heard.spans["start"] + 1)
    for path in range(first, stop):
        note = bounds[path] - bounds[first]
        # Rounding lets the earliest of equal endings win, whatever the order of the arithmetic was.
        note += np.argmin(np.rint(100 * costs[note : bounds[path + 1] - bounds[first]]))
        cut, kind = np.argmin(trellis.cost[:, note] - heard.edge_costs), SKIP
        paths.costs[path], paths.kinds[path], paths.spans[path] = costs[note], OUTSIDE, pieces
        paths.notes[path] = bounds[first] + note
        while kind != START:
            span, kind = divmod(trellis.move[cut, note], MOVES)
            start = heard.spans[span].start
            paths.kinds[path, start:cut], paths.spans[path, start:cut] = kind, span
            paths.notes[path, :cut] = bounds[first] + note
            cut, note = start, note - kind


@_inner
def _row(trellis: Trellis, cut: int, start: int, stop: int) -> Trellis:
    cost, key, tempo, move = trellis
    return Trellis(cost[cut, start:stop], key[cut, start:stop], tempo[cut, start:stop], move[cut, start:stop])


@_inner
def _offer(row: Trellis, note: int, cost: Any, key: Any, tempo: Any, move: int) -> None:
    """Keep the cheaper of two paths. Reading all before writing any lets the compiler do it without a branch."""
    offered, held = (cost, key, tempo, np.int32(move)), (row.cost[note], row.key[note], row.tempo[note], row.move[note])
    row.cost[note], row.key[note], row.tempo[note], row.move[note] = offered if cost < held[0] else held


@_inner
def _error_cost(error: Any, core: np.float32, limit: np.float32) -> Any:
    size = min(abs(error), limit)
    inner = min(size, core)
    return size - inner + inner * inner * (np.float32(0.5) / core)


@_inner
def _start(trellis: Trellis, span: Any, states: States, first: int, stop: int, lead_in: Any, move: int) -> None:
    """Begin a path at every note. Its first span sets its key and tempo."""
    into, start_cost = _row(trellis, span.end, 0, stop - first), states.start_cost[first:stop]
    pitch, log_length = states.single.pitch[first:stop], states.single.log_length[first:stop]
    cost, sung_pitch, sung_length = lead_in + span.cost, span.pitch, span.log_length
    for note in range(len(pitch)):
        _offer(into, note, cost + start_cost[note], sung_pitch - pitch[note], sung_length - log_length[note], move)


@_inner
def _skip(trellis: Trellis, span: Any, notes: int, cost: Any, move: int) -> None:
    """Pass over a piece of the hum and stay on the same note."""
    before, into = _row(trellis, span.start, 0, notes), _row(trellis, span.end, 0, notes)
    for note in range(notes):
        _offer(into, note, before.cost[note] + cost, before.key[note], before.tempo[note], move)


@_inner
def _advance(trellis: Trellis, span: Any, emissions: Emissions, first: int, stop: int, move: int) -> None:
    """Hear the span as the next note of every path, or as its next two."""
    step = move % MOVES
    before, into = _row(trellis, span.start, 0, stop - first), _row(trellis, span.end, step, stop - first)
    notes = slice(first + step, stop)
    cost, pitch, pitch_weight = emissions.cost[notes], emissions.pitch[notes], emissions.pitch_weight[notes]
    log_length, length_weight = emissions.log_length[notes], emissions.length_weight[notes]
    span_cost, sung_pitch, sung_length = span.cost, span.pitch, span.log_length
    pitch_trust, length_trust, key_gain, tempo_gain = (
        span.pitch_weight,
        span.length_weight,
        span.key_gain,
        span.tempo_gain,
    )
    for note in range(len(cost)):
        sharp = sung_pitch - pitch[note] - before.key[note]
        leap = np.copysign(OCTAVE, sharp) if abs(sharp) > WIDEST_ERROR else np.float32(0)
        sharp -= leap
        long = sung_length - log_length[note] - before.tempo[note]
        total = (
            before.cost[note]
            + span_cost
            + cost[note]
            + (OCTAVE_COST if leap else np.float32(0))
            + pitch_trust * pitch_weight[note] * _error_cost(sharp, PITCH_CORE, PITCH_LIMIT)
            + length_trust * length_weight[note] * _error_cost(long, LENGTH_CORE, LENGTH_LIMIT)
        )
        key = before.key[note] + leap + key_gain * min(max(sharp, -PITCH_LIMIT), PITCH_LIMIT)
        tempo = before.tempo[note] + tempo_gain * min(max(long, -LENGTH_LIMIT), LENGTH_LIMIT)
        _offer(into, note, total, key, tempo, move)
