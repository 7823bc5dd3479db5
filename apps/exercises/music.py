"""The music that an assignment sets."""

from apps.exercises.kinds import KINDS
from apps.exercises.models import Assignment, OwnPart
from mused_engine.errors import InputError
from mused_engine.score.model import Score
from mused_engine.score.passage import Passage, passage_of


def score_for(assignment: Assignment) -> Score:
    if assignment.version is None:
        raise InputError("assignment_needs_piece", "This kind of exercise needs a piece from the library.")
    reads = KINDS[assignment.kind].reads
    return reads(assignment.version.score) if reads else assignment.version.score


def bars_of(assignment: Assignment, score: Score) -> tuple[int, int] | None:
    """The first and the last, or None for the whole piece."""
    bars = assignment.first_bar or 1, assignment.last_bar or len(score.bars)
    return None if bars == (1, len(score.bars)) else bars


def passage_for(assignment: Assignment, score: Score | None = None, *, own: OwnPart | None = None) -> Passage:
    """`score` stands in for the piece, as the same music with more signs on it."""
    score = score or score_for(assignment)
    return passage_of(
        score,
        part=(own or assignment).part,
        line=(own or assignment).line,
        other_hand=assignment.other_hand,
        bars=bars_of(assignment, score),
        speed=assignment.speed,
    )


def has_notes(assignment: Assignment, own: OwnPart) -> bool:
    """In the bars that were set."""
    try:
        passage_for(assignment, own=own)
    except InputError as error:
        if error.notice.code == "passage_empty":
            return False
        raise
    return True
