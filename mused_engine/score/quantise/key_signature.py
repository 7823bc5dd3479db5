"""Choosing a key signature from the notes, which decides what jianpu calls 1."""

from collections.abc import Sequence

import numpy as np

from mused_engine.score.model import QUARTER
from mused_engine.score.quantise.timed import TimedNote

_FIFTHS = np.array([0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, -6])  # A tie goes to the simpler signature.
_SEMITONES_ABOVE_DO = (np.arange(12) - 7 * _FIFTHS[:, None]) % 12
_SHARE = np.array([18, 0.3, 15, 0.4, 18, 7, 0.7, 18, 0.8, 14, 0.6, 7]) / 100
"""How much of a tune lies on each semitone above do, in any mode. Fa and ti are rarer, so a pentatonic gong is do."""
_LAST_SHARE = np.array([45, 0.3, 8, 0.3, 5, 0.7, 0.3, 15, 0.3, 24, 0.3, 0.7]) / 100
_EVIDENCE_NOTES = 30
"""A tune repeats itself, so all its notes together count as only this many against its last one."""
_OUTSIDE_THE_SCALE = np.isin(_SEMITONES_ABOVE_DO, (1, 3, 6, 8, 10))
_PLAIN_MISFIT = 0.03
"""The share of a piece that another key must save from accidentals before a stated C major is taken for a default."""


def likely_fifths(notes: Sequence[TimedNote], *, stated_c: bool = False) -> int:
    """The signature that suits the notes. Sequencers state C major unasked, so that holds only while it fits."""
    if not notes:
        return 0
    weights = [min(note.end - note.onset, 2 * QUARTER) + QUARTER / 2 for note in notes]
    shares = np.bincount([round(note.pitch) % 12 for note in notes], weights, 12) / sum(weights)
    last = max(notes, key=lambda note: (note.end // QUARTER, note.onset, -note.pitch))
    fit = min(len(notes), _EVIDENCE_NOTES) * np.log(_SHARE)[_SEMITONES_ABOVE_DO] @ shares
    best = np.argmax(fit + np.log(_LAST_SHARE)[_SEMITONES_ABOVE_DO[:, round(last.pitch) % 12]])
    accidentals = _OUTSIDE_THE_SCALE @ shares
    return 0 if stated_c and accidentals[0] - accidentals[best] < _PLAIN_MISFIT else int(_FIFTHS[best])
