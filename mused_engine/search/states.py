"""What the model expects: a state for each written note."""

from typing import NamedTuple

import numpy as np

from mused_engine.arrays import Bools, Singles

# The cost of what cannot happen. Finite, because the alignment is compiled on the promise of no infinities.
NEVER = np.float32(1e6)
# Singers cut long notes and rests short: lengths, in the melody's median notes, are capped, and trusted less by
# this power.
LONGEST = 3.6
LENGTH_TRUST_POWER = -0.38
# Leaps are sung less exactly: one of this many semitones counts half.
LEAP_SEMITONES = 15
# Singing two notes as one: for any two, more for two pitches, and more again by what is lost of the shorter note.
SLUR_COST, SLUR_STEP_COST, SLUR_LOSS_COST = 1.0, 1.0, 0.36
# People start at the beginning more often than at any other note.
OPENING_BONUS = 1.0


class Emissions(NamedTuple):
    """How each state sounds, and what it costs to reach. Each field is an array, so that states run side by side."""

    cost: Singles
    pitch: Singles
    pitch_weight: Singles
    log_length: Singles
    length_weight: Singles


class States(NamedTuple):
    start_cost: Singles
    single: Emissions  # a note sung by itself
    slurred: Emissions  # a note sung as one with the note before it


def states_of(pitch: Singles, length: Singles, opens: Bools, follows: Bools) -> States:
    """States for passages laid end to end.

    `opens` marks a melody's first note, and `follows` a note that really comes after the one before it.
    """
    length = np.minimum(length, LONGEST)
    pitch_before, length_before = np.roll(pitch, 1), np.roll(length, 1)
    interval = np.abs(pitch - pitch_before) * follows
    pitch_weight = 1 / (1 + np.minimum(interval, 12) / LEAP_SEMITONES)

    def emissions(cost: Singles, pitch: Singles, length: Singles) -> Emissions:
        trust = np.power(np.maximum(length, 1), LENGTH_TRUST_POWER, dtype=np.float32)
        return Emissions(cost, pitch, pitch_weight, np.log(np.minimum(length, LONGEST)), trust)

    loss = np.minimum(length, length_before) * np.minimum(interval, 3)
    slur_cost = SLUR_COST + SLUR_STEP_COST * np.minimum(interval, 1) + SLUR_LOSS_COST * loss
    return States(
        start_cost=np.float32(-OPENING_BONUS) * opens,
        single=emissions(NEVER * ~follows, pitch, length),
        slurred=emissions(
            np.where(follows & np.roll(follows, 1), slur_cost, NEVER),
            np.where(length_before > length, pitch_before, pitch),
            length + length_before,
        ),
    )
