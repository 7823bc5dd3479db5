from apps.dance.models.tracks import StyleTable, Track

__all__ = ["StyleTable", "Track"]
