"""From a recording's features to its rhythm."""

import numpy as np

from mused_engine.audio.features import Features
from mused_engine.dance.elements import Metre, Rhythm
from mused_engine.dance.rhythm.cues import FRAME_S, Cues, rises
from mused_engine.dance.rhythm.paths import PERIODS, USUAL_PERIOD, bar_path, beat_path

FEWEST_BEATS = 4


def rhythm_of(features: Features) -> Rhythm:
    cues = Cues.of(features)
    flux = rises(cues.bands).mean(axis=1)
    flux = (flux - flux.mean()) / (flux.std() + 1e-6)
    prior = -2 * np.log2(PERIODS / USUAL_PERIOD, dtype=np.float32) ** 2
    beats = beat_path(flux, np.tile(prior, (len(flux), 1)))
    if len(beats) < FEWEST_BEATS or not flux.any():
        return Rhythm((), (), None, None, ())
    change = cues.tonal()[beats, :8].sum(axis=1)
    change = (change - change.mean()) / (change.std() + 1e-6)
    metre: Metre = 3 if change[3:] @ change[:-3] > change[4:] @ change[:-4] else 4
    beats_s = beats * FRAME_S
    tempo_bpm = float(60 / np.median(np.diff(beats_s)))
    return Rhythm(tuple(beats_s.tolist()), tuple(beats_s[bar_path(change, metre)].tolist()), tempo_bpm, metre, ())
