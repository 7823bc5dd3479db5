"""The gong tone and the mode of a tune."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from mused_engine.dance.elements import MelodyNote, Mode, Pentatonic
from mused_engine.dance.harmony.semitones import Floats

MODES: dict[int, Mode] = dict(zip((0, 2, 4, 7, 9), get_args(Mode), strict=True))
"""By the semitones from gong up to the tonic."""


def tune_of(melody: Sequence[MelodyNote]) -> Floats:
    """A row of onset, offset and pitch for each note."""
    return np.array([(note.onset_s, note.offset_s, note.pitch) for note in melody], np.float64).reshape(-1, 3)


def by_rule(tune: Floats) -> Pentatonic | None:
    """The five most used tones are the scale, and gong is the lowest of three that lie a whole tone apart.

    The rule leaves the choice of tonic open: here it is the tone that sounds longest.
    """
    tones = np.rint(tune[:, 2]).astype(int) % 12
    counts = np.bincount(tones, minlength=12)
    scale = [tone for tone in np.argsort(-counts, kind="stable")[:5].tolist() if counts[tone]]
    gong = next((tone for tone in scale if (tone + 2) % 12 in scale and (tone + 4) % 12 in scale), None)
    if gong is None:
        return None
    lengths_s = np.bincount((tones - gong) % 12, tune[:, 1] - tune[:, 0], minlength=12)
    return Pentatonic(gong, MODES[max(MODES, key=lambda step: lengths_s[step])])


def by_network(tune: Floats) -> Pentatonic | None:
    return by_rule(tune)
