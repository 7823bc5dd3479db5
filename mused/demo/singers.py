"""Made-up singers with faults that a teacher would know: leaps fall short, the key sags, a note is dropped."""

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.score.passage import Passage
from mused_engine.singing.synthetic import sing

HARD_LEAP_SEMITONES = 5
LEAP_RISK, STEP_RISK = 1.6, 0.2
"""The chance of a slip for a singer with no skill at all. Over 1, it is certain for the merely weak too."""
SAG_CENTS = 90


def attempt(passage: Passage, *, skill: float, seed: int, sag_cents: float = 0) -> Audio:
    """`skill` runs from 0 to 1. Everyone slips mostly at the same leaps, which gives the class its hard bars."""
    rng, risk = np.random.default_rng(seed), 1 - skill
    intervals = np.diff(passage.pitches, prepend=passage.pitches[0])
    chances = risk * np.where(np.abs(intervals) >= HARD_LEAP_SEMITONES, LEAP_RISK, STEP_RISK)
    slips = np.flatnonzero(rng.random(len(passage)) < chances)
    return sing(
        passage,
        wrong={int(row): -np.copysign(rng.uniform(1.2, 2), intervals[row]) for row in slips},
        skip=[int(rng.integers(1, len(passage) - 1))] if rng.random() < risk / 2 else [],
        semitones=int(rng.integers(-3, 1)),
        speed=rng.uniform(0.93, 1.07),
        drift_cents=-SAG_CENTS * risk * rng.random() - sag_cents,
        seed=seed,
    )
