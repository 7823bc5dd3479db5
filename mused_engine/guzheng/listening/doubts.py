"""Whether a take is an attempt at the passage at all. A poor attempt gets a low score; only the rest are refused."""

import numpy as np

from mused_engine.errors import Notice
from mused_engine.guzheng.listening.marks import Findings
from mused_engine.guzheng.listening.plucks import Plucks

CLEAR_CHANCE, CLEAR_SHARE, STRAY_CHANCES = 0.55, 0.68, 1.0
"""On a guzheng clear plucks hold most of the chances, but for a few strays. Speech and noise give many faint ones."""
FEW_NOTES = 4
"""A passage as short as this cannot be told from another, so any plucks are an attempt at it."""
FEWEST_NOTES, FEWEST_SHARE = 6, 0.3
"""A longer one needs this many notes played, or this share of its own if that is fewer."""
LEAST_AGREEMENT = 0.52
"""Right notes, over the mean of the notes written and the plucks heard. Pentatonic tunes often agree by chance."""
LUCKY_NOTES = 2.5
"""A short stretch of a long passage must agree better, since some stretch will fit any sound."""


def doubt_about_sound(plucks: Plucks) -> Notice | None:
    chances = plucks.chances.max(axis=1)
    clear = chances[chances > CLEAR_CHANCE].sum()
    return None if clear > CLEAR_SHARE * max(chances.sum() - STRAY_CHANCES, 0) else _no_strings()


def _no_strings() -> Notice:
    return Notice("guzheng_nothing", "No guzheng was heard. Record closer to the instrument, in a quiet room.")


def doubt_about_piece(found: Findings) -> Notice | None:
    attempt, count = found.attempt, len(found.passage)
    if not attempt.played.any():
        return _no_strings()
    if count <= FEW_NOTES:
        return None
    if attempt.played.sum() < min(FEWEST_NOTES, FEWEST_SHARE * count):
        return Notice("guzheng_too_little", "Too little was played to give a mark.")
    first, last = np.flatnonzero(attempt.played)[[0, -1]]
    heard = attempt.played.sum() + len(attempt.extras_s) + len(attempt.alignment.abandoned) / 2
    span = last - first + 1
    if 2 * found.correct.sum() / (span + heard) < LEAST_AGREEMENT + LUCKY_NOTES / span * (1 - span / count):
        return Notice("guzheng_another_piece", "This does not sound like this piece, or the guzheng is in another key.")
    return None
