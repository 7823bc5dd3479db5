"""One hand's guzheng plucks as a chain: the inputs, and the masks that keep its strokes playable."""

from typing import NamedTuple

import numpy as np

from mused_engine.arrays import Ints
from mused_engine.fingering.chain import Chain, categories, links_of, shifted
from mused_engine.fingering.result import FINGER_OF
from mused_engine.guzheng.instrument import STRINGS
from mused_engine.score.model import QUARTER, Mark

LABELS = tuple(FINGER_OF)
TUO, PI, MO, GOU = (LABELS.index(stroke) for stroke in (Mark.TUO, Mark.PI, Mark.MO, Mark.GOU))
WHOLE_HAND = len(LABELS)
"""The label of a chord, a tremolo or a roll, whose fingers are not a matter of choice."""
LABEL_COUNT = WHOLE_HAND + 1

QUICK, EIGHTH, BEAT, LONG = range(4)
"""The classes of time from one pluck to the next."""
_LONGEST_TICKS = (QUARTER // 4, QUARTER // 2, QUARTER)

REGISTER_STRINGS = 3
"""The first input is the register, in bands of this many strings."""
_MAX_RISE = 6
_SYMBOL_SHAPE = (2 * _MAX_RISE + 1, 4, 4, 2)
SYMBOL_COUNT = int(np.prod(_SYMBOL_SHAPE))

_FINGERS = np.array([*FINGER_OF.values(), 0])
_QUICK_LEAP_STRINGS = 4
"""One finger cannot leap this far between quick notes."""
_QUICK_CROSSING_STRINGS = 3
"""Nor can the hand shift this far, as it must when a finger takes a note beyond one that lies nearer the thumb."""


class Plucks(NamedTuple):
    heights: Ints  # strings above the lowest; of a chord, its top one
    strengths: Ints  # as in Attack
    lengths: Ints  # QUICK to LONG
    whole_hand: Ints  # 1 or 0

    @property
    def rises(self) -> Ints:
        return np.diff(self.heights, prepend=self.heights[0])


def length_classes(ticks: Ints) -> Ints:
    return np.searchsorted(_LONGEST_TICKS, ticks)


def chain_of(plucks: Plucks, labels: Ints | None = None) -> Chain:
    """`labels` marks every step, for training."""
    heights, strengths, lengths, whole_hand = plucks
    rises = plucks.rises
    steps = np.clip(rises, -_MAX_RISE, _MAX_RISE) + _MAX_RISE
    accents = np.sign(shifted(strengths, 1) - strengths) + 1
    next_steps = np.where(shifted(whole_hand, 1, 1), 2 * _MAX_RISE + 1, shifted(steps, 1))
    linked = (whole_hand | shifted(whole_hand, -1, 1)) == 0

    rise = rises[:, None, None]
    before, after = _FINGERS[:, None], _FINGERS[None, :]
    restruck = np.eye(LABEL_COUNT, dtype=bool) & (rise == 0)
    leaps = (before == after) & (abs(rise) >= _QUICK_LEAP_STRINGS)
    crosses = rise * np.sign(after - before) >= _QUICK_CROSSING_STRINGS
    forbidden = (restruck | leaps | crosses) & (linked & (shifted(lengths, -1) == QUICK))[:, None, None]
    forbidden |= (after == 0) != whole_hand[:, None, None]

    return Chain(
        features=categories([heights // REGISTER_STRINGS, steps, next_steps, strengths, accents, lengths, whole_hand]),
        symbols=np.ravel_multi_index((steps, strengths, lengths, whole_hand), _SYMBOL_SHAPE),
        links=links_of(rises, linked),
        forbidden=forbidden,
        given=np.ones((len(heights), LABEL_COUNT), bool) if labels is None else np.eye(LABEL_COUNT, dtype=bool)[labels],
    )


def observed(chain: Chain) -> tuple[Ints, Ints, Ints, Ints]:
    """The rises, strengths, lengths and whole-hand flags in a chain's symbols."""
    return _unpacked(chain.symbols)


def sampled_chain(symbols: Ints, labels: Ints, rng: np.random.Generator) -> Chain | None:
    """A sequence drawn from an HMM, placed somewhere on the strings; None if it cannot fit on them."""
    rises, strengths, lengths, whole_hand = _unpacked(symbols)
    heights = np.cumsum(rises)
    if (room := STRINGS - int(np.ptp(heights))) <= 0:
        return None
    return chain_of(Plucks(heights - heights.min() + rng.integers(room), strengths, lengths, whole_hand), labels)


def _unpacked(symbols: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    steps, strengths, lengths, whole_hand = np.unravel_index(symbols, _SYMBOL_SHAPE)
    return steps - _MAX_RISE, strengths, lengths, whole_hand
