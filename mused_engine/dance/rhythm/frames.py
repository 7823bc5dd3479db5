"""The network that hears, in each frame, a beat, its place in the bar, and whether there is a pulse at all."""

import numpy as np
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.audio.features import MEL_BANDS
from mused_engine.dance.rhythm.cues import FRAME_S, Cues, rises
from mused_engine.metres import Metre

PLACES: dict[Metre, slice] = {2: slice(0, 2), 3: slice(2, 5), 4: slice(5, 9), 6: slice(9, 11)}
"""The network's first outputs are the metre and the place in the bar of the nearest beat, as one class."""
PLACE, BEAT, PULSE = slice(0, 11), 11, 12
PHASE = slice(13, 25)
"""Twelfths of the beat. Only training reads them: they give every frame something to learn."""
TIMBRE_S = 5.0
"""Each band is taken against its mean over this long, which removes the room and the microphone."""


def levels_of(cues: Cues) -> Singles:
    timbre = uniform_filter1d(cues.bands, round(TIMBRE_S / FRAME_S), axis=0)
    return np.concatenate([cues.bands - timbre, cues.tonal], axis=1)


def frame_inputs(levels: Singles) -> Singles:
    return np.concatenate([levels, 2 * rises(levels[..., :MEL_BANDS])], axis=-1)
