"""From notes timed by a clock to notation: the beat, a rhythmic grid, a key, hands and voices, then bars."""

from mused_engine.score.quantise.notating import notate, score_of

__all__ = ["notate", "score_of"]
