"""What every score reader returns, and the limits that they share."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import MAX_NOTES, QUARTER, Score

MAX_SCORE_BYTES = 10 * 2**20
MAX_VOICE_BARS = 2 * MAX_NOTES
"""A large symphony has about half of this."""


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


def check_extent(score: Score) -> None:
    """Views and writers fill every bar of every voice, so a few long notes or silent voices can cost gigabytes."""
    bars = sum(max(1, bar.duration // (4 * QUARTER)) for bar in score.bars)
    if bars * sum(len(part.lines) for part in score.parts) > MAX_VOICE_BARS:
        message = f"Over all its voices the piece has more than {MAX_VOICE_BARS:,} bars, or as many whole notes."
        raise InputError("too_many_voice_bars", message, limit=MAX_VOICE_BARS)
