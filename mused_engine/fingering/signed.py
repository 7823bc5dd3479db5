"""A guzheng score as it is assessed."""

from mused_engine.fingering.finger import finger
from mused_engine.fingering.result import with_fingering
from mused_engine.score.model import Score


def with_strokes(score: Score, *, tuning: str | None) -> Score:
    """Notes with no written stroke get the automatic one, since the stroke indicators count notes by their signs."""
    return with_fingering(score, finger(score, instrument="guzheng", key=tuning))
