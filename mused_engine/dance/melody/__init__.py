"""The leading line of a mix, sung or played."""

from mused_engine.dance.melody.notes import melody_of_mix

__all__ = ["melody_of_mix"]
