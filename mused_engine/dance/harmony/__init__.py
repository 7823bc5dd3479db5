"""Key, chords and pentatonic mode, of a recording or a score."""

from mused_engine.dance.harmony.finding import harmony_of, harmony_of_score

__all__ = ["harmony_of", "harmony_of_score"]
