"""A rough alignment of a hum with every note of a library, in single bytes, many times quicker than `hmm`.

It is the same model without slurs, changes of octave or a way back. A byte cannot hold a path's cost, so it holds a
score: what the path has saved against leaving that much of the hum unexplained. Hopeless paths rest at 0.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from mused_engine.search import lanes
from mused_engine.search.lanes import LANES, difference, every, larger, load, minus, plus, pushed, smaller, store, times
from mused_engine.search.packing import LENGTH_STEPS, PITCH_STEPS, PackedNotes, log_length_byte
from mused_engine.search.spans import Observations

Bytes = NDArray[np.uint8]

# Points of score for each unit of the model's cost. Errors are weighed in sixteenths of a point.
POINTS = 4
FRACTION_BITS = 4
# A semitone is this many steps, so that a byte goes round in 32 semitones. No error is mistaken at that distance.
SEMITONE = 4 * PITCH_STEPS
# An error counts up to this many steps.
PITCH_LIMIT, LENGTH_LIMIT = 21, 22
LONGEST = int(log_length_byte(3.6))
# Lengths are weighed less than in the model, which lowers its trust in long written notes as this cannot.
LENGTH_TRUST = 0.7
# In the model's units: what a path starts with, so that it outlasts a poor beginning. More at a melody's first note.
HEAD_START, OPENING_BONUS = 12, 2.5
# The share of the saving that is paid out along the way. All of it would take a good path past 255.
PAID_SHARE = 0.6
# A sixth of the spans cost more than this, and leaving them out loses nothing.
MOST_SPAN_COST = 4.5

STEP = np.dtype(
    [("start", "i4"), ("end", "i4")]
    + [(name, "u1") for name in ("pitch", "log_length", "pitch_weight", "length_weight", "gain", "first_score")],
    align=True,
)


class Plan(NamedTuple):
    steps: NDArray[np.void]  # of STEP: the spans of the hum, in bytes
    skip_losses: Bytes  # for each cut, of passing over the piece before it
    end_losses: Bytes  # for each cut, of stopping there
    limits: Bytes


def ending_scores(heard: Observations, notes: PackedNotes) -> Bytes:
    """For each note, the score of the best path that ends there. Paths may run from one melody into the next."""
    plan, whole = _plan(heard), len(notes) // LANES * LANES
    scores, carried = np.empty(whole + LANES, np.uint8), np.zeros(3 * len(heard.edge_costs), np.uint8)
    columns = [notes.columns[name] for name in ("pitch", "log_length", "opens")]
    _scan(plan, tuple(_read_only(column[:whole]) for column in columns), carried, scores)
    _scan(plan, tuple(_read_only(np.resize(column[whole:], LANES)) for column in columns), carried, scores[whole:])
    return scores[: len(notes)]


def _read_only(column: Bytes) -> Bytes:
    """As mapped files are. Numba would compile the scan again for an array that can be written."""
    column.flags.writeable = False
    return column


def _plan(heard: Observations) -> Plan:
    paid, unpaid = PAID_SHARE * heard.edge_costs, (1 - PAID_SHARE) * heard.edge_costs
    spans = heard.spans
    start, end = spans["start"], spans["end"]
    gain = paid[end] - paid[start] - spans["cost"]

    steps = np.empty(len(spans), STEP)
    steps["start"], steps["end"] = start, end
    steps["pitch"] = np.rint(SEMITONE * spans["pitch"]) % 256
    steps["log_length"] = np.rint(LENGTH_STEPS * spans["log_length"]) % 256
    steps["pitch_weight"] = _weight(spans["pitch_weight"] / SEMITONE, PITCH_LIMIT)
    steps["length_weight"] = _weight(LENGTH_TRUST * spans["length_weight"] / LENGTH_STEPS, LENGTH_LIMIT)
    steps["gain"], steps["first_score"] = _points(gain), _points(HEAD_START - unpaid[start] + gain)
    return Plan(
        steps[(spans["cost"] < MOST_SPAN_COST) & (gain > -0.5)],
        _points(np.append(0, heard.skip_costs - np.diff(paid))),
        _points(unpaid[-1] - unpaid),
        np.array([PITCH_LIMIT, LENGTH_LIMIT, LONGEST, POINTS * OPENING_BONUS], np.uint8),
    )


def _points(costs: NDArray[np.floating]) -> Bytes:
    return np.asarray(np.rint(POINTS * costs).clip(0, 255), np.uint8)


def _weight(cost_per_step: NDArray[np.floating], limit: int) -> Bytes:
    return np.minimum(_points(cost_per_step * 2**FRACTION_BITS), 255 // limit)


@numba.njit(cache=True)
def _scan(plan: Plan, columns: tuple[Bytes, ...], carried: Bytes, scores: Bytes) -> None:
    """A lane is a note. A path is its score, key and tempo. `carried` takes it from one row of notes to the next."""
    steps, skip_losses, end_losses, limits = plan
    pitches, log_lengths, opens = columns
    room = np.empty((3 * len(skip_losses) + 1) * LANES, np.uint8)
    paths = room[-room.ctypes.data % LANES :]  # For each cut, those that may go on to these notes. Aligned for speed.
    pitch_limit, length_limit = every(limits[0]), every(limits[1])
    for first in range(0, len(pitches), LANES):
        pitch = lanes.shifted_up(load(pitches, first), every(2))  # from PITCH_STEPS to SEMITONE
        log_length = smaller(load(log_lengths, first), every(limits[2]))
        opening_bonus = times(load(opens, first), limits[3])
        ending, number = every(0), 0
        best = (ending, ending, ending)
        for cut in range(len(skip_losses)):
            best = (minus(best[0], every(skip_losses[cut])), best[1], best[2])
            while number < len(steps) and steps[number].end == cut:
                step = steps[number]
                number += 1
                at = 3 * LANES * step.start
                score, key, tempo = load(paths, at), load(paths, at + LANES), load(paths, at + 2 * LANES)
                own_key, own_tempo = (
                    difference(every(step.pitch), pitch),
                    difference(every(step.log_length), log_length),
                )
                sharp, long = difference(own_key, key), difference(own_tempo, tempo)
                error = plus(
                    times(smaller(lanes.size(sharp), pitch_limit), step.pitch_weight),
                    times(smaller(lanes.size(long), length_limit), step.length_weight),
                )
                score = minus(plus(score, every(step.gain)), lanes.shifted_down(error, every(FRACTION_BITS)))
                key = lanes.turned(key, lanes.halved_within(sharp, pitch_limit))
                tempo = lanes.turned(tempo, lanes.halved_within(long, length_limit))
                best = _better((score, key, tempo), best)
                if step.first_score:  # Otherwise too much of the hum has gone by to start here.
                    best = _better((plus(opening_bonus, every(step.first_score)), own_key, own_tempo), best)
            for part in range(3):
                store(paths, (3 * cut + part) * LANES, pushed(carried, 3 * cut + part, best[part]))
            ending = larger(ending, minus(best[0], every(end_losses[cut])))
        store(scores, first, ending)


@numba.njit(inline="always")
def _better(offered: Any, held: Any) -> Any:
    return (
        larger(offered[0], held[0]),
        lanes.if_larger(offered[0], held[0], offered[1], held[1]),
        lanes.if_larger(offered[0], held[0], offered[2], held[2]),
    )
