"""Beats, bars, tempo and metre of a recording, and where it has no pulse."""

from mused_engine.dance.rhythm.tracking import rhythm_of

__all__ = ["rhythm_of"]
