"""What each moment of a track says about its chord, its key and the leading tone."""

from dataclasses import dataclass

import numpy as np

from mused_engine.audio.spectra import Singles
from mused_engine.dance.harmony.chords import QUALITIES
from mused_engine.dance.harmony.semitones import Semitones

NO_LEAD = 12


@dataclass(frozen=True, eq=False)
class Heard:
    """Log odds."""

    chords: Singles  # frames x (NO_CHORD + 1)
    lead: Singles  # frames x (NO_LEAD + 1): the pitch class of the leading line
    keys: Singles  # 24


def hear(semitones: Semitones) -> Heard:
    chroma = semitones.strengths()[..., 0].reshape(-1, 7, 12).sum(axis=1)
    chroma -= chroma.mean(axis=1, keepdims=True)
    chroma /= np.linalg.norm(chroma, axis=1, keepdims=True) + 1e-6
    triads = [sum(np.roll(chroma, -step, axis=1) for step in steps) for steps in QUALITIES.values()]
    rest = np.full((len(chroma), 1), 0.4, np.float32)
    chords = 2 * np.hstack([*triads, rest])
    return Heard(chords, 10 * np.hstack([chroma, rest]), chords[:, :24].mean(axis=0))
