"""Made-up guzheng players with a beginner's faults: a leap lands a string short, and a slide is left out."""

from dataclasses import replace

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.guzheng.instrument import Tuning
from mused_engine.guzheng.listening.marks import LEAP_SEMITONES
from mused_engine.guzheng.synthetic import play
from mused_engine.score.passage import Passage

SURE_SKILL = 0.65
"""Below this, a player leaves out the slides and the tremolo."""
SLACK_CENTS = -45


def attempt(passage: Passage, tuning: Tuning, *, skill: float, seed: int, slack_string: bool = False) -> Audio:
    """`skill` runs from 0 to 1. The string that has gone slack is the one most played."""
    rng = np.random.default_rng(seed)
    strings = np.array([tuning.place(pitch, bar=1).string for pitch in passage.pitches.tolist()])
    intervals = np.diff(passage.pitches, prepend=passage.pitches[0])
    slips = np.flatnonzero((np.abs(intervals) >= LEAP_SEMITONES) & (rng.random(len(passage)) > skill))
    return play(
        passage if skill >= SURE_SKILL else replace(passage, marks=()),
        wrong={
            row: tuning.pitch_of(strings[row] + np.sign(intervals[row]).astype(int)) - passage.pitches[row]
            for row in slips.tolist()
        },
        detuned_cents={int(np.bincount(strings).argmax()): SLACK_CENTS} if slack_string else {},
        tuning=tuning.name,
        speed=rng.uniform(0.9, 1.05),
        seed=seed,
    )
