"""What every score reader returns."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import Score

MAX_SCORE_BYTES = 10 * 2**20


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


def check_score_size(size: int) -> None:
    """Refuses a file of too many bytes, or a text of too many characters."""
    if size > MAX_SCORE_BYTES:
        limit_mb = MAX_SCORE_BYTES >> 20
        raise InputError("score_too_large", f"A score may be {limit_mb} MB at most.", limit_mb=limit_mb)
