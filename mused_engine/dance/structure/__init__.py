"""Sections, of a recording or a score."""

from mused_engine.dance.structure.finding import sections_of, sections_of_score

__all__ = ["sections_of", "sections_of_score"]
