"""A score as the player sounds it. The page adds timbre and nothing else."""

from mused_engine.score.playback.piece import Playback, playback_of

__all__ = ["Playback", "playback_of"]
