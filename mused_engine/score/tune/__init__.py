"""Finding what a listener would hum."""

from mused_engine.score.tune.parts import melody_of

__all__ = ["melody_of"]
