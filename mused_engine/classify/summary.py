"""A whole track as one row of numbers, which does not depend on its level or its length."""

import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.features import Features
from mused_engine.classify.musical import rhythm_of, tonality_of
from mused_engine.classify.timbre import timbre_of

TONALITY = slice(-69, None)


def summary_of(features: Features) -> Singles:
    return np.concatenate([timbre_of(features.mel), rhythm_of(features.mel), tonality_of(features.pitches)])
