"""Every run of neighbouring sounds that could be one note, with what speaks against it."""

from typing import NamedTuple, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable

from mused_engine.arrays import Floats
from mused_engine.singing.sounds import Sounds

Semitones = TypeVar("Semitones", float, Floats)

MOST_SOUNDS = 24
"""In one note: a long one with a wide vibrato is cut this often."""
HOPELESS = 12.0


class SpanCosts(NamedTuple):
    """Costs are roughly negative log odds, as in the alignment."""

    stray: float = 0.2  # a steady frame a semitone from the note's pitch
    scoop_share: float = 0.8  # of that, before the note has reached its pitch
    swallowed_attack: float = 3.5
    swallowed_second: float = 6.0  # of silence
    no_attack: float = 1.5  # a note that begins with neither an attack nor a change of pitch


class Spans(NamedTuple):
    """`[first, count - 1]` is the span of `count` sounds from `first`."""

    pitches: Floats
    weights: Floats
    costs: Floats  # infinite where there is no such span
    starts_s: Floats  # of each sound, and then of the silence after the last
    ends_s: Floats


def spans_of(sounds: Sounds, costs: SpanCosts) -> Spans:
    starts_s, ends_s = sounds.starts_s, sounds.ends_s
    gaps_s = starts_s - np.append(0, ends_s[:-1])
    steps = np.abs(within_octave(np.diff(sounds.pitches, prepend=sounds.pitches[0])))
    opening = costs.no_attack * (1 - np.minimum(sounds.attacks + steps, 1))
    swallowing = costs.swallowed_attack * sounds.attacks + costs.swallowed_second * gaps_s
    tables = _tabulate(sounds.pitches, sounds.weights, opening, swallowing, costs)
    return Spans(*tables, np.append(starts_s, np.inf), ends_s)


@register_jitable
def within_octave(semitones: Semitones) -> Semitones:
    """From -6 to 6. Singers change octave where a tune leaves their range."""
    return semitones - 12 * np.rint(semitones / 12)  # type: ignore[no-any-return]


@numba.njit(cache=True)
def _tabulate(
    pitches: Floats, weights: Floats, opening: Floats, swallowing: Floats, costs: SpanCosts
) -> tuple[Floats, Floats, Floats]:
    shape = (len(pitches), MOST_SOUNDS)
    span_pitches, span_weights, span_costs = np.zeros(shape), np.zeros(shape), np.full(shape, np.inf)
    for first in range(len(pitches)):
        edges = opening[first]
        for last in range(first, min(first + MOST_SOUNDS, len(pitches))):
            edges += swallowing[last] if last > first else 0
            least, pitch, weight = np.inf, 0.0, 0.0
            for main in range(first, last + 1):
                stray = near = shift = 0.0
                for other in range(first, last + 1):
                    apart = within_octave(pitches[other] - pitches[main])
                    share = costs.scoop_share if other < main else 1
                    stray += share * weights[other] * min(apart**2, 1.5)
                    if abs(apart) < 0.7:
                        near += weights[other]
                        shift += weights[other] * apart
                if stray < least:
                    least, pitch, weight = stray, pitches[main] + shift / near, near
            cost = edges + costs.stray * least
            if cost > HOPELESS:
                break
            span_pitches[first, last - first], span_weights[first, last - first] = pitch, weight
            span_costs[first, last - first] = cost
    return span_pitches, span_weights, span_costs
