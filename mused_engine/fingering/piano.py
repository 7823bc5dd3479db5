"""Piano fingering: a step for each key, chords from the thumb outwards.

The left hand is the right hand's mirror image, so its pitches are negated and one model serves both.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Floats, Ints
from mused_engine.fingering.attacks import Attack, Moment
from mused_engine.fingering.chain import Chain, categories, links_of, shifted
from mused_engine.fingering.comfort import comfort_of, degrees
from mused_engine.fingering.reach import out_of_reach
from mused_engine.fingering.result import FingeredTone, Hand
from mused_engine.score.model import QUARTER

LABEL_COUNT = 5
PAPER_INPUTS = 3
"""The first inputs are the paper's: the pitch difference, the size of the chord and the hand."""

_OCTAVE = 12
_SYMBOL_SHAPE = (2 * _OCTAVE + 1, 2)
SYMBOL_COUNT = int(np.prod(_SYMBOL_SHAPE))
_FINGERS = np.arange(1, LABEL_COUNT + 1)
_WIDEST_CROSSING = {False: 4, True: 5}
"""Fingers cross only when their product is at most this: over the thumb, and on the left even the fifth."""
_IS_BLACK = np.isin(np.arange(12), (1, 3, 6, 8, 10))
_FIFTH, _HORIZON = 7, 24
"""Five fingers cover a fifth without moving. A hand position is looked for this many keys each way."""
_KEYBOARD = range(21, 109)


class Keys(NamedTuple):
    pitches: Ints  # negated for the left hand
    onsets: Ints
    ends: Ints
    joined: Ints  # 1 where the key is struck with the one before
    is_left: bool


@dataclass(frozen=True, eq=False)
class PianoHand:
    hand: Hand
    unisons: list[list[Attack]]  # for each step
    chain: Chain

    def assign(self, labels: Ints, probabilities: Floats) -> None:
        for attacks, label, probability in zip(self.unisons, labels.tolist(), probabilities.tolist(), strict=True):
            for attack in attacks:
                attack.fingered = FingeredTone(attack.pitch, self.hand, attack.finger or label + 1)
                attack.probability = probability


def piano_hands(moments: list[Moment]) -> list[PianoHand]:
    hands: tuple[Hand, ...] = ("right", "left")
    return [played for hand in hands if (played := _hand(moments, hand))]


def _hand(moments: list[Moment], hand: Hand) -> PianoHand | None:
    side = -1 if hand == "left" else 1
    unisons: list[list[Attack]] = []
    joined: list[int] = []
    for moment in moments:
        own = [attack for attack in moment[::side] if attack.hand == hand]
        keys = [list(same) for _, same in groupby(own, lambda attack: round(attack.pitch))]
        while len(keys) > LABEL_COUNT:  # The outer notes carry the tune and the bass.
            for attack in keys.pop(1):
                attack.problem = out_of_reach(attack.bar)
        unisons += keys
        joined += [index > 0 for index in range(len(keys))]
    if not unisons:
        return None
    pitches, onsets, ends = np.array([(side * round(same[0].pitch), same[0].onset, same[0].end) for same in unisons]).T
    written = np.array([max(attack.finger or 0 for attack in same) for same in unisons])
    keys_struck = Keys(pitches, onsets, ends, np.array(joined, np.int64), hand == "left")
    return PianoHand(hand, unisons, chain_of(keys_struck, written - 1))


def chain_of(keys: Keys, labels: Ints) -> Chain:
    """`labels` are the written fingers less one, so -1 where there is none."""
    pitches, onsets, ends, joined, is_left = keys
    rises = np.diff(pitches, prepend=pitches[0])
    steps = np.clip(rises, -_OCTAVE, _OCTAVE) + _OCTAVE
    chords = np.cumsum(1 - joined) - 1
    sizes = np.bincount(chords)[chords]
    ranks = np.arange(len(pitches)) - np.flatnonzero(joined == 0)[chords]
    rests = onsets > shifted(ends, -1, -1)
    linked = (sizes == 1) & (shifted(sizes, -1) == 1)

    before, after = _FINGERS[:, None], _FINGERS[None, :]
    crosses = (rises[:, None, None] * (after - before) < 0) & (before * after > _WIDEST_CROSSING[is_left])
    forbidden = crosses & (linked & ~rests & (abs(rises) < _OCTAVE))[:, None, None]
    forbidden |= (after <= before) & (joined == 1)[:, None, None]

    lengths = np.round(np.log2(np.maximum(ends - onsets, QUARTER / 16) / QUARTER)).astype(np.int64) + 4
    black = _IS_BLACK[abs(pitches) % 12].astype(np.int64)
    columns = [
        *(steps, np.minimum(sizes, LABEL_COUNT), np.full(len(pitches), is_left)),
        *(shifted(steps, 1, 31), degrees(rises) + 15, degrees(shifted(rises, 1)) + 15),
        *(np.minimum(sizes, 4) * 5 + ranks, black + 2 * shifted(black, -1) + 4 * shifted(black, 1)),
        *(lengths, np.sign(lengths - shifted(lengths, -1)) + 1, rests + 2 * shifted(rests.astype(np.int64), 1, 1)),
        *_surroundings(pitches),
    ]
    return Chain(
        features=categories(columns),
        symbols=np.ravel_multi_index((steps, joined), _SYMBOL_SHAPE),
        links=links_of(rises, linked),
        forbidden=forbidden,
        given=(labels[:, None] == _FINGERS - 1) | ((labels < 0) | (labels >= LABEL_COUNT))[:, None],
        comfort=comfort_of(rises, joined=joined == 1, after_rest=rests, black=black == 1),
    )


def sampled_chain(symbols: Ints, labels: Ints, rng: np.random.Generator) -> Chain | None:
    """A sequence drawn from an HMM, as even eighths somewhere on the keyboard; None if it cannot fit on it."""
    steps, joined = np.unravel_index(symbols, _SYMBOL_SHAPE)
    joined[0] = 0
    pitches = np.cumsum(steps - _OCTAVE)
    if (room := len(_KEYBOARD) - int(np.ptp(pitches))) <= 0:
        return None
    is_left = bool(rng.integers(2))
    pitches += rng.integers(room) - pitches.min() + (-_KEYBOARD[-1] if is_left else _KEYBOARD[0])
    onsets = np.cumsum(1 - joined) * QUARTER // 2
    return chain_of(Keys(pitches, onsets, onsets + QUARTER // 2, joined, is_left), labels)


def _surroundings(pitches: Ints) -> list[Ints]:
    """Where each key lies among its neighbours: the nearest few, and as many as one hand position holds."""
    around = sliding_window_view(np.pad(pitches, _HORIZON, "edge"), 2 * _HORIZON + 1) - pitches[:, None]
    columns, held = [], []
    for side in (around[:, _HORIZON:], around[:, _HORIZON::-1]):
        below, above = -np.minimum.accumulate(side, 1), np.maximum.accumulate(side, 1)
        for span in (_FIFTH, _OCTAVE):
            last = (below + above <= span).sum(1, keepdims=True) - 1
            held.append([degrees(np.take_along_axis(reach, last, 1)[:, 0]) for reach in (below, above)])
        columns += [np.minimum(degrees(reach[:, count]), 8) for reach in (below, above) for count in (3, 8)]
        columns += [5 * held[-2][0] + held[-2][1], *held[-1]]
    return columns
