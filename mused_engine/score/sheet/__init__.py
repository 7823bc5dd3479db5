"""A score as jianpu shows it. The page adds geometry and nothing else."""

from mused_engine.score.sheet.bars import sheet_of
from mused_engine.score.sheet.structs import Sheet

__all__ = ["Sheet", "sheet_of"]
