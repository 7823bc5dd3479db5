"""What every score reader returns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mused_engine.errors import Notice
from mused_engine.score.model import Score

MAX_SCORE_BYTES = 10 * 2**20
MAX_UNPACKED_BYTES = 50 * 2**20


class NoteId(NamedTuple):
    """Where a note is in its score: `score.parts[part].lines[line].notes[note]`."""

    part: int
    line: int
    note: int


@dataclass(frozen=True)
class Reading:
    score: Score
    warnings: tuple[Notice, ...] = ()
    jianpu: str | None = None  # the text as typed, when the score came from jianpu text
    spans: dict[NoteId, tuple[int, int]] = field(default_factory=dict)  # each note's characters in that text
