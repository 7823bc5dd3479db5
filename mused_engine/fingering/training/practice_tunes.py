"""Random pentatonic tunes fingered by the teaching rules, which give the HMMs something to count."""

import numpy as np

from mused_engine.fingering.attacks import beat_strength
from mused_engine.fingering.chain import Chain, decode
from mused_engine.fingering.rules import SECOND_CHOICE_SHARE, rules, second_choices
from mused_engine.fingering.strokes import Plucks, chain_of, length_classes
from mused_engine.guzheng.instrument import STRINGS
from mused_engine.score.model import QUARTER, Bar, Metre

_BEATS = 16
_RHYTHMS = {(2, 2): 8, (4,): 5, (1, 1, 1, 1): 3, (2, 1, 1): 3, (1, 1, 2): 1, (3, 1): 1, (6, 2): 1, (8,): 1}
"""Figures in sixteenths, each with how often it comes."""
_RISES = {-7: 0.3, -6: 0.5, -5: 4, -4: 1, -3: 2, -2: 7, -1: 28, 0: 12, 1: 24, 2: 8, 3: 3, 4: 1.5, 5: 6, 6: 0.5, 7: 0.3}
_CHORD_SHARE = 0.25
"""Of the notes that fall on a beat."""


def taught_chains(count: int, rng: np.random.Generator) -> list[Chain]:
    return [_taught(_tune(rng), rng) for _ in range(count)]


def _taught(plucks: Plucks, rng: np.random.Generator) -> Chain:
    """Second choices are mixed in, so that a model learns to be unsure where editors differ."""
    chain = chain_of(plucks)
    strokes, _ = decode(chain, rules)
    swapped = rng.random(len(chain)) < SECOND_CHOICE_SHARE
    return chain_of(plucks, np.where(swapped, second_choices(chain, strokes), strokes))


def _tune(rng: np.random.Generator) -> Plucks:
    figures = list(_RHYTHMS)
    chosen = rng.choice(len(figures), _BEATS, p=np.array(list(_RHYTHMS.values())) / sum(_RHYTHMS.values()))
    ticks = np.concatenate([figures[index] for index in chosen]) * QUARTER // 4
    metre = Metre(int(rng.integers(2, 5)))
    bar = Bar(0, metre.ticks, metre)
    onsets = (np.cumsum(ticks) - ticks) % metre.ticks
    strengths = np.array([beat_strength(onset, bar, is_first=False) for onset in onsets.tolist()])

    heights = [int(rng.integers(3, STRINGS - 3))]
    for rise in rng.choice(list(_RISES), len(ticks) - 1, p=np.array(list(_RISES.values())) / sum(_RISES.values())):
        heights.append(heights[-1] + (rise if 0 <= heights[-1] + rise < STRINGS else -rise))
    chords = (strengths <= 1) & (rng.random(len(ticks)) < _CHORD_SHARE)
    return Plucks(np.array(heights), strengths, length_classes(ticks), chords.astype(np.int64))
